"""From a teacher's choices to the tables of a round. It stores nothing, and needs no lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any, Final, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.social import presence
from config.common.api.errors import ApiError
from games.models import Ruleset
from games.play.creation import make_setup
from games.rules.errors import RulesError
from games.rules.handicap_offer import rests_from_searches
from games.rules.ruleset import Rules
from games.rules.state import Setup
from tournaments.clubs.lessons import seating, strength
from tournaments.clubs.models import Club, Seating

LARGEST_TABLE: Final = 100
# These have the same name and value in the form, the API, a `Plan` and a `Lesson`.
PLAIN_CHOICES: Final = ("table_size", "seating", "hide_scores", "even_out")


@dataclass(frozen=True, kw_only=True)
class Plan:
    ruleset: Ruleset
    rules: dict[str, Any]
    table_size: int
    # The tables arranged by hand, and the pupils to be seated besides.
    tables: Sequence[Sequence[User]] = ()
    pupils: Sequence[User] = ()
    seating: str = Seating.RANDOM
    hide_scores: bool = False
    even_out: bool = False
    # Both by user id. The numbers are only kept, for the form to offer next time.
    handicaps: Mapping[int, int] = field(default_factory=dict)
    table_numbers: Mapping[int, int] = field(default_factory=dict)


class Round(NamedTuple):
    plan: Plan
    tables: list[tuple[Setup, list[User]]]
    rests: dict[int, int]


def pupils_here(club: Club) -> list[User]:
    online = presence.online()
    return [each.user for each in club.pupils if each.user_id in online and each.user.is_active]


def nobody_here() -> ApiError:
    return ApiError(409, "nobody_here", _("No pupil is here yet. Ask them to log in."))


def lay_out(club: Club, plan: Plan) -> Round:
    """Raises `ValidationError` if the rules do not fit the tables."""
    rules = setup_for(club, plan.ruleset, plan.rules).rules
    _check_size("table_size", plan.table_size, rules)
    by_hand = [pupil for table in plan.tables for pupil in table]
    if len(set(by_hand)) < len(by_hand):
        raise ValidationError({"tables": _("A pupil can sit at only one table.")})
    others = list(set(plan.pupils).difference(by_hand))
    if not by_hand and not others:
        raise nobody_here()
    SystemRandom().shuffle(others)
    needs_times = plan.even_out or plan.seating == Seating.STRENGTH
    seconds = strength.search_seconds([each.pk for each in by_hand + others]) if needs_times else {}
    if plan.seating == Seating.STRENGTH:
        others.sort(key=lambda pupil: seconds[pupil.pk])
    tables = seating.arrange(plan.tables, others, plan.table_size, rules)
    rests: dict[int, int] = {}
    for table in tables:
        _check_size("tables", len(table), rules)
        if plan.even_out:
            rests |= rests_from_searches({pupil.pk: seconds[pupil.pk] for pupil in table})
        if len(table) > 1:
            rests |= {
                each.pk: plan.handicaps[each.pk] for each in table if each.pk in plan.handicaps
            }
    # Each table has its own deal, so that a glance at the next one gives nothing away.
    setups = [setup_for(club, plan.ruleset, plan.rules, hidden=plan.hide_scores) for _ in tables]
    return Round(plan, list(zip(setups, tables, strict=True)), rests)


def setup_for(
    club: Club, ruleset: Ruleset, rules: Mapping[str, Any], *, hidden: bool = False
) -> Setup:
    try:
        setup = make_setup(ruleset, rules)
    except RulesError as error:
        raise ValidationError({key: str(why) for key, why in error.fields.items()}) from None
    return replace(setup.kept_in(club.id), lesson=True, scores_hidden=hidden)


def _check_size(name: str, size: int, rules: Rules) -> None:
    if size < rules.min_players:
        fault = _("This game needs tables of %(size)s or more.") % {"size": rules.min_players}
        raise ValidationError({name: fault})
    if size > rules.max_players:
        fault = _("This game needs tables of %(size)s or fewer.") % {"size": rules.max_players}
        raise ValidationError({name: fault})
