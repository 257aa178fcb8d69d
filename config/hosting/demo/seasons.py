"""The club's seasons, at real tables: one that has a champion, and one that is under way."""

from datetime import timedelta
from typing import Final

from config.hosting.demo.stage import PLAYERS, Stage
from tournaments import entries, results, running, setup
from tournaments.clubs import events
from tournaments.clubs.models import Club, Season
from tournaments.clubs.seasons import changes

NIGHTS: Final = 4
# People with no account, and their seconds for a set.
VISITORS: Final = {"Demo visitor Noor": 8, "Demo visitor Tomas": 12}


def play(stage: Stage, club: Club) -> None:
    """It moves the stage's clock back to each week's night, and leaves it where it was."""
    organiser, now = stage.users[0], stage.now
    for name, first_week in (("Demo: last season", 2 * NIGHTS), ("Demo: this season", NIGHTS)):
        stage.now = now - timedelta(weeks=first_week)
        for earlier in club.seasons.all():
            changes.edit(earlier, organiser, {"closed": True})
        scoring = {"name": name, "points": [10, 7, 5, 3, 2, 1], "best": NIGHTS - 1}
        season = changes.create(club, organiser, scoring)
        for _ in range(NIGHTS):
            with stage.turn():
                _play_a_night(stage, club, season)
            stage.now += timedelta(weeks=1)
    for coming in events.not_over(club):
        with running.changing(coming.id, organiser) as event:
            setup.change(event, {"season": season})


def _play_a_night(stage: Stage, club: Club, season: Season) -> None:
    organiser, paces = stage.users[0], PLAYERS | VISITORS
    night = {"name": "Demo: library night", "ruleset": "classic", "venue": "table"}
    members = [member.user.username for member in club.members.select_related("user")]
    came = stage.chance.sample(members, len(members) - 1)
    made = events.create(
        club, organiser, night | {"table_size": 4, "rounds": 2, "season": season}, came
    )
    with running.changing(made.id, organiser) as event:
        entries.add_names(event, list(VISITORS))
    while not event.is_over:
        with running.changing(made.id, organiser) as event:
            for table in running.start_round(event).played_tables:
                scores = {
                    seat.entry_id: round(stage.chance.uniform(25, 85) / paces[seat.entry.name])
                    for seat in table.seats.select_related("entry")
                }
                results.enter(event, table.pk, scores)
