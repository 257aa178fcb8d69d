import pytest

from games.rules.ruleset import Rules
from games.rules.state import Person, Setup

MEMBER, GUEST = Person(1, "ada", "user"), Person(2, "Red Fox", "guest")
KINDS = {
    "friendly": {},
    "sealed": {"sealed": True},
    "rated": {"rated_asked": True, "rated": True},
    "asked to be rated": {"rated_asked": True},
    "daily": {"daily": "2031-03-04", "sealed": True},
    "practice": {"practice": True},
    "event": {"tournament": "abcdefgh", "sealed": True},
    "rated play-off": {"tournament": "abcdefgh", "rated_asked": True},
}


def kinds_where(answer):
    rules = Rules(time_limit=600)
    setups = {
        name: Setup(ruleset="classic", ruleset_name="Classic", rules=rules, deck=(), **columns)
        for name, columns in KINDS.items()
    }
    return [name for name, setup in setups.items() if answer(setup.stakes)]


@pytest.mark.parametrize(
    ("question", "kinds"),
    [
        ("is_arranged", ["daily", "practice", "event", "rated play-off"]),
        ("allows_rematch", ["friendly", "rated", "asked to be rated"]),
        ("hides_cards_from_watchers", ["sealed", "daily", "event"]),
        ("wants_rating", ["rated", "asked to be rated", "rated play-off"]),
    ],
)
def test_what_each_kind_of_game_allows(question, kinds):
    assert kinds_where(lambda stakes: getattr(stakes, question)) == kinds


def test_only_practice_sets_no_best():
    assert kinds_where(lambda stakes: not stakes.counts_for_bests) == ["practice"]


def test_only_a_daily_keeps_its_time_limit_out_of_the_help():
    assert kinds_where(lambda stakes: not stakes.rules_to_tell.time_limit) == ["daily"]


@pytest.mark.parametrize(
    ("person", "is_dealt", "kinds"),
    [
        (MEMBER, False, ["rated", "asked to be rated", "daily", "event", "rated play-off"]),
        (MEMBER, True, ["rated", "daily", "event", "rated play-off"]),
        (GUEST, True, ["event", "rated play-off"]),
    ],
)
def test_where_a_result_affects_others(person, is_dealt, kinds):
    assert kinds_where(lambda stakes: stakes.is_competition_for(person, is_dealt=is_dealt)) == kinds
