"""Which rulesets come with Tercet."""

from functools import cache
from pathlib import Path

from django.conf import settings


def ruleset_files() -> list[Path]:
    """A file's name is its ruleset's slug."""
    return sorted((settings.SEEDS_DIR / "rulesets").glob("*.toml"))


@cache
def built_in_slugs() -> frozenset[str]:
    return frozenset(path.stem for path in ruleset_files())
