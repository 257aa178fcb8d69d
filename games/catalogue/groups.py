"""Rulesets in groups, by what a person wants. `seeds/site.toml` says which goes where."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.catalogue.featured import site_file
from games.models import Ruleset

FIRST_GAME: Final = "first"


class Group(NamedTuple):
    key: str
    heading: str | Promise
    about: str | Promise = ""


GROUPS: Final = (
    Group(
        FIRST_GAME,
        pgettext_lazy("group of variants", "First game"),
        _("Fewer cards, hints when you want them, and mistakes cost nothing."),
    ),
    Group(
        "quick",
        pgettext_lazy("group of variants", "Quick"),
        _("The classic game, and others that fit into a break."),
    ),
    Group(
        "together",
        pgettext_lazy("group of variants", "Together"),
        _("At their best with family or friends."),
    ),
    Group(
        "harder",
        pgettext_lazy("group of variants", "Harder"),
        _("Larger packs and new kinds of set, for a practised eye."),
    ),
    Group(
        "memory",
        pgettext_lazy("group of variants", "Memory"),
        _("The cards lie face down, so remember what you have seen."),
    ),
)
_UNGROUPED: Final = Group("other", _("More variants"))
_PLAYERS: Final = Group("players", _("Made by players"))


def first_game() -> str:
    """The slug of what a child is offered, until somebody chooses otherwise."""
    return str(site_file()["groups"][FIRST_GAME][0])


def group_of(ruleset: Ruleset) -> str | None:
    return next((each.key for each in GROUPS if ruleset.slug in _slugs_in(each)), None)


def in_groups(rulesets: Iterable[Ruleset]) -> list[tuple[Group, list[Ruleset]]]:
    """Every ruleset once. Empty groups are left out."""
    left = {each.slug: each for each in rulesets}
    grouped = [
        (group, [left.pop(slug) for slug in _slugs_in(group) if slug in left]) for group in GROUPS
    ]
    grouped.append((_UNGROUPED, [each for each in left.values() if each.built_in]))
    grouped.append((_PLAYERS, [each for each in left.values() if not each.built_in]))
    return [(group, members) for group, members in grouped if members]


def grouped_choices(rulesets: Iterable[Ruleset]) -> list[tuple[str, list[tuple[str, str]]]]:
    """For a form's field, which shows each group as an `<optgroup>`."""
    return [
        (str(group.heading), [(each.slug, each.shown_name) for each in members])
        for group, members in in_groups(rulesets)
    ]


def _slugs_in(group: Group) -> list[str]:
    return list(site_file()["groups"].get(group.key, ()))
