import pytest
from django.db import transaction

from accounts.models import User
from games.catalogue.seeds import load_rulesets
from games.models import Game, Ruleset
from games.play import store
from games.play.write import Submission, write
from games.play.writer import submit
from games.rules.commands import Claim
from games.signals import games_ended
from tests.support.cards import A_SET, ANOTHER_SET
from tests.support.table import BUILT_IN


def claim(game, player, cards, command_id):
    sender = store.person_of(User.objects.get(pk=player.id))
    return Submission(game, Claim(tuple(cards)), sender, command_id)


def test_one_batch_judges_in_order_and_counts_a_repeat_once(api):
    ada, bob = api("ada"), api("bob")
    game = ada.deal(bob)
    first = claim(game, ada, A_SET, "1")
    results, broadcasts = write(
        [first, claim(game, bob, A_SET, "2"), first, claim(game, bob, ANOTHER_SET, "1")]
    )
    assert [result.verdict.outcome for result in results] == ["ok", "late", "ok", "ok"]
    assert results[2] == results[0]
    assert (len(broadcasts), ada.scores(game)) == (2, [1, 1])


def test_a_damaged_game_does_not_fail_its_neighbours(api):
    ada = api("ada")
    before, damaged, after = ada.deal(), ada.deal(), ada.deal()
    Game.objects.filter(id=damaged).update(state={"status": "melted"})
    results, _ = write([claim(game, ada, A_SET, "1") for game in (before, damaged, after)])
    assert isinstance(results[1], Exception)
    assert ada.scores(before) == ada.scores(after) == [1]


def test_the_queries_of_a_batch_do_not_grow_with_it(api, django_assert_num_queries):
    ada = api("ada")
    batch = [claim(ada.deal(), ada, A_SET, "1") for _ in range(20)]
    # Begin, games, receipts, moves, states, commit.
    with django_assert_num_queries(6):
        write(batch)


def test_a_game_outlives_its_ruleset(api):
    ada = api("ada")
    game = ada.deal(ruleset="sprint")
    Ruleset.objects.all().delete()
    ada.play_out(game)
    assert ada.scores(game) == [10]


def test_a_deleted_account_leaves_an_anonymous_seat(api):
    ada, bob = api("ada"), api("bob")
    game = ada.deal(bob)
    User.objects.filter(pk=ada.id).delete()
    bob.play_out(game)
    assert bob.record(game)["players"][0].items() >= {"user_id": None, "kind": "deleted"}.items()


@pytest.mark.django_db
def test_loading_the_seeds_again_changes_nothing_and_mends_an_edit():
    before = list(Ruleset.objects.values())
    Ruleset.objects.filter(slug="sprint").update(keys={})
    load_rulesets()
    assert list(Ruleset.objects.values()) == before
    assert sorted(row["slug"] for row in before) == BUILT_IN


def test_a_command_inside_a_callers_transaction_is_an_error(api):
    ada = api("ada")
    submission = claim(ada.deal(), ada, A_SET, "1")
    with pytest.raises(RuntimeError, match="durable"), transaction.atomic():
        submit(submission)


@pytest.mark.django_db
def test_seeds_are_read_as_uploads_are_and_go_with_their_files(settings, tmp_path):
    (tmp_path / "rulesets").mkdir()
    (tmp_path / "rulesets" / "club.toml").write_text('[Pack]\nColour = ["Red"]')
    settings.SEEDS_DIR = tmp_path
    load_rulesets()
    assert [(each.slug, each.rules.pack_size) for each in Ruleset.objects.all()] == [("club", 27)]


@pytest.mark.parametrize("in_the_database", [True, False])
def test_a_receiver_that_raises_spoils_nothing_else(api, in_the_database, caplog):
    def failing(**kwargs):
        User.objects.create_user("half-done")
        if in_the_database:
            User.objects.create_user("half-done")
        raise ValueError

    def following(**kwargs):
        User.objects.create_user("done")

    ada = api("ada")
    game = ada.deal(rules={"target": 1})
    games_ended.connect(failing)
    games_ended.connect(following)
    try:
        ada.take_sets(game)
    finally:
        games_ended.disconnect(failing)
        games_ended.disconnect(following)
    assert [row["game"] for row in ada.all("users/ada/results/")] == [game]
    assert sorted(User.objects.values_list("username", flat=True)) == ["ada", "done"]
    assert "failing" in caplog.text


def fail_on_anns_game(games, flagged):
    for game in games:
        User.objects.create_user(f"after-{game.people[0].name}")
        if game.people[0].name == "ann":
            raise ValueError


def test_a_step_that_fails_on_one_game_spares_the_game_that_ended_with_it(api, settings, caplog):
    settings.AFTER_A_GAME = [f"{__name__}.fail_on_anns_game", *settings.AFTER_A_GAME]
    players = [api("bob"), api("ann")]
    games = [player.deal(rules={"target": 1}) for player in players]
    write([claim(game, player, A_SET, "1") for game, player in zip(games, players, strict=True)])
    for game, player in zip(games, players, strict=True):
        assert [row["game"] for row in player.all(f"users/{player.name}/results/")] == [game]
    made = User.objects.filter(username__startswith="after-")
    assert [user.username for user in made] == ["after-bob"]
    assert f"fail_on_anns_game failed on game {games[1]}" in caplog.text
