"""What the rules say that a mistake costs is what the engine charges for it."""

import re
from itertools import combinations
from random import Random

import pytest

from games.history.replay import frames
from games.learn.review import review_of
from games.rules.dealing import make_deck
from games.rules.describe import how_to_play
from games.rules.matching import is_set
from tests.support.table import BUILT_IN, Table, rules_of

HOUSE_RULES = [
    ("classic", {"penalty": 0}),
    ("classic", {"penalty": 3, "call_seconds": 4}),
    ("classic", {"penalty": 0, "call_seconds": 4, "hints": True}),
    ("classic", {"penalty": 2, "extra_cards": "paid"}),
    ("classic", {"penalty": 0, "extra_cards": "paid"}),
    ("classic", {"max_players": 1}),
    ("classic", {"min_players": 2}),
    ("classic", {"free_mistakes": True, "call_seconds": 4}),
    ("puzzle", {"free_mistakes": True}),
    ("classic", {"penalty": 3, "face_down": True}),
    ("puzzle", {"wrong_seconds": 0}),
    ("puzzle", {"wrong_seconds": 120, "max_players": 1}),
    ("puzzle", {"min_players": 2, "max_players": 4, "hints": True}),
]
GAMES = [
    (slug, keys, players)
    for slug, keys in [*((slug, {}) for slug in BUILT_IN), *HOUSE_RULES]
    for rules in [rules_of(slug, **keys)]
    for players in (1, 2)
    if rules.min_players <= players <= rules.max_players
]


def games_where(wanted):
    games = [game for game in GAMES if wanted(rules_of(game[0], **game[1]))]
    return pytest.mark.parametrize("table", games, indirect=True, ids=str)


@pytest.fixture
def table(request):
    slug, keys, players = request.param
    return Table(slug, players=players, deck=make_deck(rules_of(slug, **keys), Random(1)), **keys)


def figures(sentence):
    """The points and the seconds that a sentence names."""
    named = {unit: int(n) for n, unit in re.findall(r"(\d+) (point|second|minute)", sentence)}
    return named.get("point", 0), named.get("second", 0) + 60 * named.get("minute", 0)


def promised(table):
    """What the help tells these players about a wrong claim."""
    for_others = "Against others" if len(table.scores) == 1 else "Alone"
    [sentence] = [
        each
        for each in how_to_play(table.rules)
        if re.search(r"wrong claim (is|costs|adds)", each) and not each.startswith(for_others)
    ]
    return figures(sentence)


def charged(table):
    return -table.scores[0], table.view["penalty_ms"] // 1000


def told_afterwards(table):
    """What the replay and the review say of the game's one mistake."""
    table.send(0, "resign")
    [frame] = [each for each in frames(table.record) if each["wrong"]]
    [mistake] = review_of(table.record).mistakes
    return {figures(frame["text"]), figures(mistake.cost)}


@games_where(lambda rules: not (rules.takes_turns or rules.face_down))
def test_a_wrong_claim_costs_what_the_help_the_table_the_replay_and_the_review_say(table):
    groups = combinations(table.cards, table.rules.set_size)
    table.send(0, "call")
    assert table.claim(0, next(g for g in groups if not is_set(table.rules, g))).outcome == "wrong"
    assert promised(table) == charged(table)
    assert tuple(table.view["wrong_cost"].values()) == charged(table)
    assert told_afterwards(table) == {charged(table)}


@games_where(lambda rules: rules.face_down)
def test_a_miss_is_as_free_as_the_rules_say(table):
    groups = combinations(table.game.board.table, table.rules.set_size)
    for card in next(g for g in groups if not is_set(table.rules, g)):
        verdict = table.send(0, "flip", slot=table.game.board.table.index(card))
    assert verdict.outcome == "wrong"
    assert any("it costs nothing" in each for each in how_to_play(table.rules))
    assert tuple(table.view["wrong_cost"].values()) == charged(table) == (0, 0)


@games_where(lambda rules: rules.call_seconds)
def test_a_call_that_runs_out_costs_what_a_wrong_claim_does_and_the_rules_say_so(table):
    table.send(0, "call")
    table.wait(table.rules.call_seconds)
    assert "A call that runs out counts as a wrong claim." in how_to_play(table.rules)
    assert promised(table) == charged(table)
    assert told_afterwards(table) == {charged(table)}


@games_where(lambda rules: rules.free_mistakes)
def test_free_mistakes_cost_neither_points_nor_time(table):
    groups = combinations(table.cards, table.rules.set_size)
    table.send(0, "call")
    assert table.claim(0, next(g for g in groups if not is_set(table.rules, g))).outcome == "wrong"
    assert charged(table) == (0, 0)
    assert [event["points"] for event in table.events] == [0]


@games_where(lambda rules: rules.hints)
def test_a_hint_is_as_free_as_the_rules_say(table):
    assert table.send(0, "hint").outcome == "ok"
    assert "A hint costs no points and no time." in how_to_play(table.rules)
    assert charged(table) == (0, 0)


@games_where(lambda rules: rules.extra_cards != "auto")
def test_asking_for_more_cards_costs_what_the_rules_say(table):
    assert table.send(0, "more_cards").outcome == "ok"
    [sentence] = [each for each in how_to_play(table.rules) if each.startswith("Stuck?")]
    assert figures(sentence) == charged(table)


@games_where(lambda rules: rules.takes_turns)
def test_a_wrong_announcement_says_what_the_pile_really_paid(table):
    verdict = table.send(0, "announce")
    assert table.scores[0] == 0
    assert verdict.detail.endswith("The pile paid all that it had: 0 cards.")
    assert any("as far as it goes" in each for each in how_to_play(table.rules))
