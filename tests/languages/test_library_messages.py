import ast
from importlib.resources import files
from pathlib import Path

import pytest
from django.utils.translation import templatize

from config.common import library_messages


def texts_in(tree):
    return {each.value for each in ast.walk(tree) if isinstance(each, ast.Constant)}


def listed():
    tree = ast.parse(Path(library_messages.__file__).read_text(encoding="utf-8"))
    [table] = [each for each in ast.walk(tree) if isinstance(each, ast.Dict)]
    return {
        path.value: texts_in(texts) for path, texts in zip(table.keys, table.values, strict=True)
    }


@pytest.mark.parametrize("path", library_messages.MESSAGES)
def test_the_library_still_has_the_messages_that_we_translate(path):
    package, _, inside = path.partition("/")
    source, wanted = (files(package) / inside).read_text(encoding="utf-8"), listed()[path]
    if path.endswith(".py"):
        assert wanted - texts_in(ast.parse(source)) == set()
    else:
        assert [text for text in wanted if repr(text) not in templatize(source)] == []
