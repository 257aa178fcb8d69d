"""An ordinary day: the dailies, rated games and games alone."""

from collections.abc import Sequence
from datetime import timedelta

from accounts.models import User
from config.hosting.demo.stage import PLAYERS, Stage
from games.daily import attempts, days, schedule
from games.play import creation, store
from games.play.write import Submission, write_in_transaction
from games.rules import commands


def play_a_day(stage: Stage) -> None:
    chance, (star, *others) = stage.chance, stage.users
    for challenge in schedule.challenges_on(days.today()):
        # A running server may have closed this day, which is long past by its clock.
        challenge.closed = False
        for user in [star, *chance.sample(others, 5 if challenge.ruleset == "puzzle" else 1)]:
            with stage.turn():
                stage.play_out(attempts.start(challenge, user).game_id)
    # Everybody plays daily, so that all are ranked. A rout would make their ratings leap, so
    # people mostly sit with their equals, as the queue would have them.
    by_form = sorted(stage.users, key=lambda each: PLAYERS[each.username] + chance.gauss(0, 1.5))
    for table in (by_form[:4], by_form[4:]):
        _open(stage, "classic", table, rated=True)
    _open(stage, chance.choice(["quads", "ultra"]), [star, chance.choice(others[:3])], rated=True)
    if days.today().toordinal() % 4 == 0:
        _open(stage, "consetration", [star, chance.choice(others)], rated=True)
    for slug in ("classic", chance.choice(["sprint", "beginner", "consetration-solo"])):
        _open(stage, slug, [chance.choice(stage.users)])


def play_today(stage: Stage) -> None:
    """Some of the star's friends have a time already, and the star still has today's to play."""
    began = stage.now
    for challenge in schedule.challenges_on(days.today())[:1]:
        challenge.closed = False
        for user in stage.users[1:]:
            stage.now = began
            with stage.turn():
                stage.play_out(attempts.start(challenge, user).game_id)


def play_too_fast(stage: Stage) -> None:
    """The slowest player tries a script, which gives the staff a suspicious result to decide."""
    cheat, prepared = store.person_of(stage.users[-1]), creation.make_setup(stage.rulesets["tiny"])
    with stage.turn():
        [game_id] = creation.open_reserved([(prepared, [cheat])], 0)
        write_in_transaction([Submission(game_id, commands.Arrive(), cheat)])
        while (game := store.load(game_id)).board and not game.state.is_over:
            stage.now += timedelta(milliseconds=stage.chance.randint(200, 400))
            claim = commands.Claim(next(iter(game.board.open_sets(game))))
            write_in_transaction([Submission(game_id, claim, cheat)])


def _open(stage: Stage, slug: str, users: Sequence[User], *, rated: bool = False) -> None:
    prepared = creation.make_setup(stage.rulesets[slug], rated=rated)
    people = [store.person_of(each) for each in users]
    with stage.turn():
        [game_id] = creation.open_reserved([(prepared, people)], 0)
        stage.play_out(game_id)
