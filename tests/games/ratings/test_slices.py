"""A ladder is replayed in short transactions, while play goes on."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play import moderation
from games.ratings import changes, ledger
from games.ratings.models import RatedGame, Rating, RatingChange, Replay
from games.ratings.tasks import replay_ladders
from tests.support.inprocess import contest, moderate

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.long]


@pytest.fixture
def people(api):
    return [api(name) for name in ("ada", "bob", "cy", "dee", "eve", "fay", "gus")]


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    monkeypatch.setattr(ledger, "RECENT_GAMES", 1)
    monkeypatch.setattr(ledger, "GAMES_A_SLICE", 2)
    monkeypatch.setattr(ledger, "SLICES_A_RUN", 1)


def stored():
    fields = ("user", "ladder", "mu", "sigma", "games", "rating")
    return (
        sorted(Rating.objects.values_list(*fields, "ranked", "opponents")),
        sorted(RatingChange.objects.values_list(*fields, "change", "at", "stored_working")),
    )


def in_one_go():
    """What the games give when nothing is known of them, and there are no slices."""
    Rating.objects.all().delete()
    RatingChange.objects.all().delete()
    changes.rate("classic", changes.read(RatedGame.objects.values_list("id", flat=True)))
    return stored()


@pytest.mark.parametrize("seed", range(2))
def test_games_and_corrections_between_slices_give_the_ratings_of_a_rebuild(people, clock, seed):
    generator = random.Random(seed)

    def play():
        table = generator.sample(people, generator.randint(2, 3))
        sets = [1, *(int(generator.random() < 0.3) for _ in table[1:])]
        return contest(clock, table, sets)

    games, ended_meanwhile = [play() for _ in range(12)], 0
    moderation.correct(games[:2], voided=True)
    for _ in range(8):
        ended_meanwhile += Replay.objects.exists()
        games.append(play())
        assert RatingChange.objects.filter(rated_game__game=games[-1]).exists()
        if generator.random() < 0.5:
            moderation.correct(generator.sample(games, 2), voided=generator.random() < 0.6)
        replay_ladders()
    for _ in games:
        replay_ladders()
    live = stored()
    assert ended_meanwhile > 3
    assert not Replay.objects.exists()
    assert in_one_go() == live
    ledger.rebuild()
    assert stored() == live


def test_a_rating_stays_as_it_was_until_it_is_right(people, clock):
    def ratings():
        return list(Rating.objects.order_by("user").values_list("games", "mu"))

    first, *_, recent, _ = [contest(clock, people[:2], [1, 0]) for _ in range(9)]
    before = ratings()
    moderate("void", first)
    replay_ladders()
    assert ratings() == before
    # A recent game does not wait for the long replay.
    moderate("void", recent)
    assert [games for games, _ in ratings()] == [8, 8]
    replay_ladders()
    replay_ladders()
    replay_ladders()
    assert [games for games, _ in ratings()] == [7, 7]


def test_a_slice_that_was_read_before_the_ladder_changed_loses_no_game(people, clock, monkeypatch):
    def read_while_a_game_ends(rated_ids):
        monkeypatch.setattr(ledger, "read", changes.read)
        games = changes.read(rated_ids)
        contest(clock, people[:2], [0, 1])
        return games

    first, *_ = [contest(clock, people[:2], [1, 0]) for _ in range(3)]
    moderate("void", first)
    monkeypatch.setattr(ledger, "read", read_while_a_game_ends)
    replay_ladders()
    replay_ladders()
    assert not Replay.objects.exists()
    assert stored() == in_one_go()


def test_a_rebuild_that_is_cut_short_loses_nothing_and_celery_ends_it(people, clock, monkeypatch):
    def rate_and_fail(ladder, games):
        changes.rate(ladder, games)
        if len(games) == 1:
            raise KeyboardInterrupt

    for _ in range(5):
        contest(clock, people[:2], [1, 0])
    right = stored()
    Rating.objects.update(mu=0)
    with monkeypatch.context() as patched:
        patched.setattr(ledger, "rate", rate_and_fail)
        with pytest.raises(KeyboardInterrupt):
            ledger.rebuild()
    assert list(Rating.objects.values_list("mu", "games")) == [(0, 5), (0, 5)]
    replay_ladders()
    assert stored() == right


def test_a_rebuild_adds_a_missing_game_and_drops_a_rating_without_games(people, clock):
    contest(clock, people[:2], [1, 0])
    right = stored()
    RatedGame.objects.all().delete()
    Rating.objects.update(ladder="quads")
    assert ledger.rebuild() == 2
    assert stored() == right


def test_a_correction_costs_no_more_queries_on_a_longer_ladder(people, clock):
    def queries_to_void(game):
        with CaptureQueriesContext(connection) as queries:
            moderation.correct([game], voided=True)
        ledger.rebuild()
        moderation.correct([game], voided=False)
        ledger.rebuild()
        return len(queries)

    first, *_ = [contest(clock, people[:2], [1, 0]) for _ in range(5)]
    on_five = queries_to_void(first)
    for _ in range(4):
        contest(clock, people[:2], [1, 0])
    assert queries_to_void(first) == on_five
