"""Ruleset files: written as TOML, and read as TOML or JSON, however people typed and saved them."""

import re
from typing import Any, Final, NamedTuple

import tomli_w
from django.utils.translation import gettext as _

from config.common.key_files import KeyFileError, each_once, read_keys
from games.models import Ruleset
from games.rules.errors import RulesError
from games.rules.keys import KEYS, Number, Switch
from games.rules.spelling import key_name, rename, respell

LARGEST_FILE: Final = 16 * 1024

# Fields of a ruleset in the API, so that an answer of the API can be uploaded as it is.
_IGNORED: Final = ("slug", "built_in", "public", "group", "cards")
_SWITCHES: Final = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}


class RulesetFile(NamedTuple):
    name: str
    description: str
    keys: dict[str, Any]
    # Its place in the catalogue. Only built-in rulesets have one.
    position: int | None = None


def write_file(ruleset: Ruleset) -> str:
    in_force = ruleset.rules.to_keys()
    keys = {name: in_force[name] for name in in_force if ruleset.keys.get(name) is not None}
    return tomli_w.dumps({"name": ruleset.name, "description": ruleset.description, **keys})


def read_file(data: bytes) -> RulesetFile:
    """The keys are respelled, but not validated. Raises `RulesError`."""
    if len(data) > LARGEST_FILE:
        detail = _("A ruleset file has %(size)d KB at most.") % {"size": LARGEST_FILE // 1024}
        raise RulesError({"file": detail})
    try:
        keys = _flattened(rename(read_keys(data), key_name))
    except KeyFileError as error:
        raise RulesError({"file": str(error)}) from None
    name, description = _text(keys, "name"), _text(keys, "description")
    position = keys.pop("position", None)
    typed = {key: _typed(key, value) for key, value in keys.items() if key not in _IGNORED}
    return RulesetFile(
        name, description, respell(typed), position if type(position) is int else None
    )


def _flattened(keys: dict[str, Any]) -> dict[str, Any]:
    if not keys:
        # Translators: “name” and “table” are keys of the file, and stay in English.
        raise KeyFileError(_("The file holds no keys, such as name or table."))
    if isinstance(keys.get("rules"), dict):
        # As the API gives it. Beside "cards", "sets" is a count and not the key.
        inner = rename(keys.pop("rules"), key_name)
        outer = [item for item in keys.items() if item[0] != "sets" or "cards" not in keys]
        keys = each_once([*outer, *inner.items()])
    if isinstance(pack := keys.get("pack"), dict):
        # A line added at the end of a TOML file lands in [pack].
        strays = [name for name in pack if key_name(name) in (*KEYS, "name", "description")]
        keys = each_once([*keys.items(), *((key_name(name), pack.pop(name)) for name in strays)])
    return keys


def _text(keys: dict[str, Any], name: str) -> str:
    value = keys.pop(name, None)
    if isinstance(value, dict | list):
        raise RulesError({name: _("Must be text.")})
    return "" if value is None else " ".join(str(value).split())


def _typed(name: str, value: object) -> object:
    key, text = KEYS.get(name), str(value).strip().lower()
    if isinstance(key, Number) and re.fullmatch(r"\d{1,9}(\.0)?", text, re.ASCII):
        return int(text.removesuffix(".0"))
    if key and key.optional and text in ("", "none", "null"):
        return None
    return _SWITCHES.get(text, value) if isinstance(key, Switch) else value
