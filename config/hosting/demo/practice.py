"""A player who gets better at the drills."""

from contextlib import suppress
from datetime import timedelta

from accounts.models import User
from config.hosting.demo.stage import Stage
from games.learn import drills
from games.learn.exercises import GENERAL


def run_drills(stage: Stage) -> None:
    for slug in GENERAL:
        run_drill(stage, stage.users[0], slug)


def run_drill(stage: Stage, user: User, slug: str) -> None:
    exercise = GENERAL[slug]
    # A rush ends with a claim that comes too late.
    with stage.turn(), suppress(drills.DrillError):
        drill = drills.start(user, slug)
        while drill.table:
            seconds = exercise.picks * stage.slowness * stage.chance.uniform(1, 4)
            stage.now += timedelta(seconds=seconds)
            drills.claim(user, slug, exercise.solve(drill.table)[exercise.given :])
            drill.refresh_from_db()
