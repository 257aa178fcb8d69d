"""Mistakes that would let a test pass without testing, or slow down `make test-fast`."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

OUTPUTS = {"text", "content", "stdout"}


def unchecked_absences(source):
    """The lines that look for something to be missing from a raw response or a raw output."""

    def is_output(node):
        return isinstance(node, ast.Attribute) and node.attr in OUTPUTS and not is_log(node.value)

    def is_log(node):
        return isinstance(node, ast.Name) and node.id == "caplog"

    for function in ast.parse(source).body:
        nodes = list(ast.walk(function))
        outputs = {
            ast.unparse(node.targets[0])
            for node in nodes
            if isinstance(node, ast.Assign) and is_output(node.value)
        }
        for node in nodes:
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.NotIn):
                place = node.comparators[0]
                if is_output(place) or ast.unparse(place) in outputs:
                    yield node.lineno


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("assert 'x' not in client.get('/').text", [1]),
        ("page = client.get('/').text; assert 'x' not in page", [1]),
        ("assert 'x' not in text_of(client.get('/'))", []),
    ],
)
def test_an_unchecked_absence_is_noticed(body, lines):
    assert list(unchecked_absences(f"def test(client): {body}")) == lines


def test_nothing_is_looked_for_in_a_page_that_may_not_have_loaded():
    sources = {path: path.read_text() for path in Path(__file__).parent.rglob("*.py")}
    assert len(sources) > 100
    found = [
        f"{path}:{line}"
        for path, source in sources.items()
        if " not in " in source
        for line in unchecked_absences(source)
    ]
    assert found == [], "An error page lacks it too. Use `text_of`, which checks the status."


def test_a_test_that_is_not_marked_cannot_start_a_program():
    with pytest.raises(pytest.fail.Exception, match="mark it with `processes`"):
        subprocess.run([sys.executable, "--version"], check=True)
