import random

import pytest

from games.daily.models import Challenge
from games.daily.tasks import keep_the_calendar
from games.rules.dealing import make_deck, make_twin
from games.rules.matching import find_sets
from tests.support.cards import all_sets
from tests.support.kinds import long
from tests.support.table import BUILT_IN, rules_of


def differing(cards):
    return [len(set(column)) for column in zip(*cards, strict=True)]


@pytest.mark.django_db
@pytest.mark.parametrize("days", [7, long(365)])
def test_day_after_day_of_puzzles_and_their_twins(clock, days):
    for _ in range(days):
        keep_the_calendar()
        clock.shift(24 * 3600)
    generator, puzzles = random.Random(0), Challenge.objects.exclude(ruleset="solitaire")
    assert len({each.deck for each in puzzles}) == len(puzzles) == 3 * (days + 7)
    for challenge in puzzles:
        rules, deck = challenge.rules, challenge.deck.split()
        twin = make_twin(rules, generator, deck)
        sets = all_sets(rules, list(twin)[: rules.table])
        originals = [tuple(sorted(map(twin.get, cards))) for cards in sets]
        assert len(sets) == rules.sets
        assert sorted(originals) == all_sets(rules, deck[: rules.table])
        assert list(map(differing, sets)) == list(map(differing, originals))
    numbers = puzzles.filter(ruleset="puzzle").order_by("date").values_list("number", flat=True)
    assert list(numbers) == list(range(1, days + 8))


@pytest.mark.parametrize(
    ("slug", "keys"), [*((slug, {}) for slug in BUILT_IN), ("consetration-hero", {"pack_size": 40})]
)
def test_a_twin_keeps_the_pack_and_the_sets_of_every_ruleset(slug, keys):
    rules, generator = rules_of(slug, **keys), random.Random(1)
    deck = make_deck(rules, generator)
    twins = [make_twin(rules, generator, deck) for _ in range(5)]
    size = len(deck) if rules.takes_turns else rules.table + 3
    for twin in twins:
        assert sorted(twin) == sorted(deck[: rules.pack_size])
        sets = {frozenset(map(twin.get, cards)) for cards in find_sets(rules, list(twin)[:size])}
        assert sets == set(map(frozenset, find_sets(rules, deck[:size])))
    assert len({tuple(twin) for twin in twins}) == 5


@pytest.mark.django_db
def test_the_task_may_run_twice_late_or_never(api, clock):
    def stored():
        return list(Challenge.objects.order_by("id").values_list("date", "ruleset", "deck"))

    assert len(api().get("daily/").json()["challenges"]) == 4
    by_the_page = stored()
    keep_the_calendar()
    once = stored()
    keep_the_calendar()
    assert (stored(), once[:4], len(once)) == (once, by_the_page, 32)
    clock.shift(30 * 24 * 3600)
    assert {each["number"] for each in api().get("daily/").json()["challenges"]} == {31}
    Challenge.objects.all().delete()
    clock.shift(-30 * 24 * 3600)
    keep_the_calendar()
    assert not set(stored()) & set(once), "a deal followed from its date"
