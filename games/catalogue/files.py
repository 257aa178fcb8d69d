"""Ruleset files: written as TOML, and read as TOML or JSON, however people typed and saved them."""

import codecs
import json
import re
import tomllib
from typing import Any, Final, NamedTuple

import tomli_w

from games.models import Ruleset
from games.rules.errors import RulesError
from games.rules.keys import KEYS, Number, Switch
from games.rules.spelling import key_name, rename, respell

LARGEST_FILE: Final = 16 * 1024

# What the API and the seeds say about a ruleset, and an upload has no use for.
_IGNORED: Final = ("slug", "position", "built_in", "public")
_SWITCHES: Final = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}
_WORD_PROCESSOR: Final = str.maketrans("“”„\u2018’\u00a0", '"""\'\' ')
# Whole lines that are comments, or the fence round a file copied from a chat.
_NOT_CONTENT: Final = re.compile(r"^[ \t]*(#|//|```).*$", re.MULTILINE)
# `key = words` or `key = [words, words]`, without the quotes that TOML wants.
_BARE_VALUE: Final = re.compile(
    r"^([^=#\n]+=)[ \t]*\[?(\w[^\"'\[\]#\n]*?)[ \t,]*\]?[ \t]*(#.*)?$", re.MULTILINE
)


class RulesetFile(NamedTuple):
    name: str
    description: str
    keys: dict[str, Any]


def write_file(ruleset: Ruleset) -> str:
    in_force = ruleset.rules.to_keys()
    keys = {
        name: value
        for name, value in in_force.items()
        if name in ruleset.keys and value is not None
    }
    return tomli_w.dumps({"name": ruleset.name, "description": ruleset.description, **keys})


def read_file(data: bytes) -> RulesetFile:
    """The keys are respelled, but not validated. Raises `RulesError`."""
    if len(data) > LARGEST_FILE:
        raise RulesError({"file": f"A ruleset file has {LARGEST_FILE // 1024} KB at most."})
    keys = rename(_parse(_decode(data)), key_name)
    if isinstance(keys.get("rules"), dict):
        # As the API gives it, with two counts that are no keys.
        inner = rename(keys.pop("rules"), key_name)
        keys = {name: keys[name] for name in keys if name not in ("cards", "sets")} | inner
    name, description = (
        " ".join(str(keys.pop(key, "") or "").split()) for key in ("name", "description")
    )
    typed = {key: _typed(key, value) for key, value in keys.items() if key not in _IGNORED}
    return RulesetFile(name, description, respell(typed))


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise RulesError({"file": "This is not a text file. Save it as TOML or JSON, in UTF-8."})
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def _parse(text: str) -> dict[str, Any]:
    # Blanked rather than removed, so that errors keep their line numbers.
    text = _NOT_CONTENT.sub("", text)
    is_json = re.match(r'\s*(\{|\[\s*[\[{"\d\]])', text) is not None
    plain = text.translate(_WORD_PROCESSOR)
    mended = re.sub(r",(\s*[\]}])", r"\1", plain) if is_json else _BARE_VALUE.sub(r'\1 "\2"', plain)
    errors = []
    # Mending is tried only on a file that cannot be read as it is.
    for attempt in (text, plain, mended):
        try:
            parsed = (
                json.loads(attempt, object_pairs_hook=_once) if is_json else tomllib.loads(attempt)
            )
        except RulesError:
            raise
        except (ValueError, RecursionError) as error:
            errors.append(str(error)[:200])
            continue
        if not isinstance(parsed, dict) or not parsed:
            raise RulesError({"file": "The file holds no keys, such as name or table."})
        return parsed
    raise RulesError({"file": f"This is not valid {'JSON' if is_json else 'TOML'}: {errors[0]}."})


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let the last of two equal keys win in silence."""
    keys: dict[str, Any] = {}
    for name, value in pairs:
        if name in keys:
            raise RulesError({"file": f"{name[:40]!r} is given twice."})
        keys[name] = value
    return keys


def _typed(name: str, value: object) -> object:
    key, text = KEYS.get(name), str(value).strip().lower()
    if isinstance(key, Number) and re.fullmatch(r"\d{1,9}(\.0)?", text, re.ASCII):
        return int(text.removesuffix(".0"))
    if key and key.optional and text in ("", "none", "null"):
        return None
    return _SWITCHES.get(text, value) if isinstance(key, Switch) else value
