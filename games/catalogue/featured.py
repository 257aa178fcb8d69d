"""The built-in rulesets that `seeds/site.toml` lists for each use, such as the ladders."""

import tomllib
from collections.abc import Sequence
from functools import cache

from django.conf import settings

from games.models import Ruleset


@cache
def slugs(part: str) -> Sequence[str]:
    named = tomllib.loads((settings.SEEDS_DIR / "site.toml").read_text(encoding="utf-8"))
    return tuple(named[part])


def rulesets(part: str) -> list[Ruleset]:
    found = Ruleset.objects.in_bulk(slugs(part), field_name="slug")
    return [found[slug] for slug in slugs(part) if slug in found]
