"""Lists what a checkout offers to programs: python tests/hosting/releases/names.py CHECKOUT

For each module, it gives the public names that are defined there, a class's as `Class.name`. A
function has its parameters' names, and anything else has null.
"""

import ast
import json
import sys
from pathlib import Path

PACKAGES = ("accounts", "config", "games", "tournaments")
# Each module makes its own, for its own use.
PLUMBING = ("logger",)


def defined_in(body, prefix=""):
    for node in body:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                every = (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
                found = {name: [each.arg for each in every if each.arg not in ("self", "cls")]}
            case ast.ClassDef(name=name):
                found = {name: None} | dict(defined_in(node.body, f"{name}."))
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                found = {name: None} if node.value else {}
            case _:
                continue
        if not name.startswith("_") and name not in PLUMBING:
            yield from ((prefix + each, parameters) for each, parameters in found.items())


def offered_by(checkout):
    files = sorted(file for package in PACKAGES for file in (checkout / package).rglob("*.py"))
    return {
        ".".join(file.relative_to(checkout).with_suffix("").parts).removesuffix(".__init__"): dict(
            defined_in(ast.parse(file.read_bytes()).body)
        )
        for file in files
    }


def as_json(offered):
    """A line for each module."""
    lines = (f"{json.dumps(module)}: {json.dumps(names)}" for module, names in offered.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    sys.stdout.write(as_json(offered_by(Path(sys.argv[1]))))
