"""What `seeds/site.toml` says of the built-in rulesets, such as which of them have a ladder."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.conf import settings

from games.models import Ruleset


@cache
def site_file() -> Mapping[str, Any]:
    return tomllib.loads((settings.SEEDS_DIR / "site.toml").read_text(encoding="utf-8"))


def slugs(part: str) -> Sequence[str]:
    return tuple(site_file()[part])


def rulesets(part: str) -> list[Ruleset]:
    found = Ruleset.objects.in_bulk(slugs(part), field_name="slug")
    return [found[slug] for slug in slugs(part) if slug in found]
