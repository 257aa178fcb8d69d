"""Reads a small TOML or JSON file that somebody typed, with the slips that people make."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Final

import msgspec
from django.utils.translation import gettext as _

from config.common.api.json import is_nested_too_deeply
from config.common.text_files import decode

_WORD_PROCESSOR: Final = str.maketrans("“”„\u2018’\u00a0", '"""\'\' ')
_COMMENT_OR_FENCE: Final = re.compile(r"^[^\S\n]*+(?:#|//|```).*", re.MULTILINE)
_OPENS_JSON: Final = re.compile(r"\s*+(?:\{|\[\s*+[{\[\]0-9])")


class KeyFileError(Exception):
    """Its text says why the file cannot be read."""


def read_keys(data: bytes) -> dict[str, Any]:
    """The file's keys and values, or {} if it holds something else. Raises `KeyFileError`."""
    if (text := decode(data)) is None:
        raise KeyFileError(_("This is not a text file. Save it as TOML or JSON, in UTF-8."))
    parsed = _parse(text)
    if not isinstance(parsed, dict):
        return {}
    if is_nested_too_deeply(parsed):
        raise KeyFileError(_("The file is nested too deeply."))
    try:
        msgspec.msgpack.encode(parsed)
    except (UnicodeError, OverflowError):
        raise KeyFileError(_("The file holds a broken character or a huge number.")) from None
    return parsed


def each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a JSON object, but refuse a repeated key, of which JSON would keep only the last."""
    keys: dict[str, Any] = {}
    for name, value in pairs:
        if name in keys:
            raise KeyFileError(_("%(key)r is given twice.") % {"key": name[:40]})
        keys[name] = value
    return keys


def _parse(text: str) -> object:
    # Comments are blanked and not removed, so that an error names the right line.
    bare = _COMMENT_OR_FENCE.sub("", text)
    is_json = bool(_OPENS_JSON.match(bare))
    load = partial(json.loads, object_pairs_hook=each_once) if is_json else tomllib.loads
    errors = []
    for attempt in _attempts(text, bare, is_json=is_json):
        try:
            return load(attempt)
        except (ValueError, RecursionError) as error:
            errors.append(str(error)[:200])
    detail = _("This is not valid %(format)s: %(error)s.")
    raise KeyFileError(detail % {"format": "JSON" if is_json else "TOML", "error": errors[1]})


def _attempts(text: str, bare: str, *, is_json: bool) -> Iterator[str]:
    """The text as it is, then with more and more slips mended. The first that parses is used."""
    yield text
    yield bare
    yield (plain := bare.translate(_WORD_PROCESSOR))
    if is_json:
        yield re.sub(r",(?=\s*+[\]}])", "", plain)
    else:
        yield "\n".join(map(_quoted, plain.split("\n")))


def _quoted(line: str) -> str:
    """Add the quotes that TOML needs to a line such as `some key = [words, words]`."""
    key, equals, value = (part.strip() for part in line.partition("="))
    if " " in key and '"' not in key:
        key = json.dumps(key)
    if not equals or value.count("[") != value.count("]") or value.startswith(('"', "'", "{")):
        return f"{key} = {value}" if equals else line
    with suppress(ValueError, RecursionError):
        tomllib.loads(f"value = {value}")
        return f"{key} = {value}"
    words = value.partition("#")[0].strip("[], \t").replace('"', "")
    return f"{key} = {json.dumps(words, ensure_ascii=False)}"
