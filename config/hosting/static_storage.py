"""Collects the static files. Scripts lose comments and indents, a quarter of their weight.

The minifiers on PyPI need a compiler on some platforms, or Node.js.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from servestatic.storage import CompressedStaticFilesStorage

_COMMENT: Final = re.compile(r"^ *//[^\n]*|/\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_INDENT: Final = re.compile(r"^ +", re.MULTILINE)


def without_comments(script: str) -> str:
    """Every line keeps its number, so that a browser's error still points into the source."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), script)


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(
        self, paths: dict[str, Any], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        # Only Tercet's own scripts are in this folder.
        for script in () if dry_run else Path(self.path("js")).glob("*.js"):
            source = script.read_text(encoding="utf-8")
            # After `collectstatic --link`, writing to it would change the source itself.
            script.unlink()
            script.write_bytes(_INDENT.sub("", without_comments(source)).encode())
        yield from super().post_process(paths, dry_run, **options)
