"""Ruleset files: written as TOML, and read as TOML or JSON, however people typed and saved them."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final, NamedTuple

import msgspec
import tomli_w

from config.api.json import is_nested_too_deeply
from config.text_files import decode
from games.models import Ruleset
from games.rules.errors import RulesError
from games.rules.keys import KEYS, Number, Switch
from games.rules.spelling import key_name, rename, respell

LARGEST_FILE: Final = 16 * 1024

# What the API says about a ruleset, and a file has no use for.
_IGNORED: Final = ("slug", "built_in", "public", "cards")
_SWITCHES: Final = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}
_WORD_PROCESSOR: Final = str.maketrans("“”„\u2018’\u00a0", '"""\'\' ')


class RulesetFile(NamedTuple):
    name: str
    description: str
    keys: dict[str, Any]
    # Only a built-in ruleset has a use for it.
    position: int | None = None


def write_file(ruleset: Ruleset) -> str:
    in_force = ruleset.rules.to_keys()
    keys = {name: in_force[name] for name in in_force if ruleset.keys.get(name) is not None}
    return tomli_w.dumps({"name": ruleset.name, "description": ruleset.description, **keys})


def read_file(data: bytes) -> RulesetFile:
    """The keys are respelled, but not validated. Raises `RulesError`."""
    if len(data) > LARGEST_FILE:
        raise _unreadable(f"A ruleset file has {LARGEST_FILE // 1024} KB at most.")
    keys = rename(_parse(_decode(data)), key_name)
    if isinstance(keys.get("rules"), dict):
        # As the API gives it. Beside "cards", "sets" is a count and not the key.
        inner = rename(keys.pop("rules"), key_name)
        outer = [item for item in keys.items() if item[0] != "sets" or "cards" not in keys]
        keys = _each_once([*outer, *inner.items()])
    if isinstance(pack := keys.get("pack"), dict):
        # A line added at the end of a TOML file lands in [pack].
        strays = [name for name in pack if key_name(name) in (*KEYS, "name", "description")]
        keys = _each_once([*keys.items(), *((key_name(name), pack.pop(name)) for name in strays)])
    name, description = _text(keys, "name"), _text(keys, "description")
    position = keys.pop("position", None)
    typed = {key: _typed(key, value) for key, value in keys.items() if key not in _IGNORED}
    return RulesetFile(
        name, description, respell(typed), position if type(position) is int else None
    )


def _unreadable(reason: str) -> RulesError:
    return RulesError({"file": reason})


def _decode(data: bytes) -> str:
    if (text := decode(data)) is None:
        raise _unreadable("This is not a text file. Save it as TOML or JSON, in UTF-8.")
    return text


def _parse(text: str) -> dict[str, Any]:
    # Comments, and the fence round a file copied from a chat. Blanked, to keep line numbers.
    lines = [
        "" if line.lstrip().startswith(("#", "//", "```")) else line for line in text.split("\n")
    ]
    bare = "\n".join(lines)
    is_json = "".join(bare.split()).startswith(
        ("{", "[{", "[[", "[]", *(f"[{n}" for n in range(10)))
    )
    errors = []
    for attempt in _attempts(text, bare, is_json=is_json):
        try:
            parsed = (
                json.loads(attempt, object_pairs_hook=_each_once)
                if is_json
                else tomllib.loads(attempt)
            )
        except RulesError:
            raise
        except (ValueError, RecursionError) as error:
            errors.append(str(error)[:200])
        else:
            return _checked(parsed)
    raise _unreadable(f"This is not valid {'JSON' if is_json else 'TOML'}: {errors[1]}.")


def _attempts(text: str, bare: str, *, is_json: bool) -> Iterator[str]:
    """A file is mended only as far as it must be."""
    yield text
    yield bare
    yield (plain := bare.translate(_WORD_PROCESSOR))
    if is_json:
        yield re.sub(r",(?=\s*+[\]}])", "", plain)
    else:
        yield "\n".join(map(_quoted, plain.split("\n")))


def _quoted(line: str) -> str:
    """`some key = [words, words]`, with the quotes that TOML wants."""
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


def _checked(parsed: object) -> dict[str, Any]:
    if not isinstance(parsed, dict) or not parsed:
        raise _unreadable("The file holds no keys, such as name or table.")
    if is_nested_too_deeply(parsed):
        raise _unreadable("The file is nested too deeply to be a ruleset.")
    try:
        msgspec.msgpack.encode(parsed)
    except (UnicodeError, OverflowError):
        raise _unreadable("The file holds a broken character or a huge number.") from None
    return parsed


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let the last of two equal keys win in silence."""
    keys: dict[str, Any] = {}
    for name, value in pairs:
        if name in keys:
            raise _unreadable(f"{name[:40]!r} is given twice.")
        keys[name] = value
    return keys


def _text(keys: dict[str, Any], name: str) -> str:
    value = keys.pop(name, None)
    if isinstance(value, dict | list):
        raise RulesError({name: "Must be text."})
    return "" if value is None else " ".join(str(value).split())


def _typed(name: str, value: object) -> object:
    key, text = KEYS.get(name), str(value).strip().lower()
    if isinstance(key, Number) and re.fullmatch(r"\d{1,9}(\.0)?", text, re.ASCII):
        return int(text.removesuffix(".0"))
    if key and key.optional and text in ("", "none", "null"):
        return None
    return _SWITCHES.get(text, value) if isinstance(key, Switch) else value
