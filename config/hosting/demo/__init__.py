"""Fills an empty site with two weeks of demonstration games, and a class.

Made-up players choose moves as bots do and send them through the write path, while this process's
clock is moved through those weeks. Each part of the site has a module here, which `fill` calls.
"""

from datetime import timedelta
from typing import Final
from unittest import mock

from django.utils import timezone

from accounts.models import User
from config.hosting.demo import classroom, club, daily_play, events, people, practice, seasons
from config.hosting.demo.stage import PLAYERS as PLAYERS
from config.hosting.demo.stage import Stage
from games.daily import days, schedule
from games.daily.models import Challenge
from games.learn.study import study_new_games

DAYS: Final = 14


def fill() -> list[User]:
    now = timezone.now()
    stage = Stage(now - timedelta(DAYS))
    # Every time that the site stores comes from this function.
    with mock.patch("django.utils.timezone.now", stage.read_clock):
        the_class = classroom.teach(stage, timezone.localdate(now))
        stage.now = now - timedelta(DAYS)
        with stage.turn():
            # Dailies are numbered from the earliest, so the demo's first day must be that.
            Challenge.objects.all().delete()
            schedule.challenges_on(days.today())
        for back in range(DAYS, 0, -1):
            day = timezone.localdate(now) - timedelta(back)
            stage.now, stage.slowness = days.ends_at(day) - timedelta(hours=12), 1 + back / DAYS
            daily_play.play_a_day(stage)
            if back <= 2:
                classroom.play_daily(stage, the_class)
            if back % 3 == 1:
                practice.run_drills(stage)
        people.challenge_and_talk(stage)
        people.challenge_a_program(stage)
        daily_play.play_too_fast(stage)
        with stage.turn():
            events.run_online_event(stage)
        stage.now, stage.slowness = now - timedelta(minutes=20), 1
        classroom.play_daily(stage, the_class)
        stage.now = now - timedelta(minutes=20)
        # Just after midnight, that would be yesterday's, which they have played.
        if days.today() == timezone.localdate(now):
            daily_play.play_today(stage)
    events.prepare_events(stage)
    events.begin_double_knockout(stage)
    riverside = club.found(stage)
    classroom.begin_event(stage, the_class)
    stage.now = now
    with mock.patch("django.utils.timezone.now", stage.read_clock):
        seasons.play(stage, riverside)
    people.follow(stage)
    # A running server may have closed some of the days before their attempts were there.
    Challenge.objects.update(unsealed=False)
    schedule.close_past_days()
    schedule.finish_closing()
    while study_new_games(200):
        pass
    return stage.users
