"""A whole season, against a table that was worked out on paper."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.seasons import League, correct, ok, play_one_table
from tests.support.series import desk_of, sweep_at

# The clocks go forward between the third evening and the fourth.
FIRST_EVENING = datetime(2031, 3, 11, 19, 30, tzinfo=ZoneInfo("Europe/London"))
EVENINGS = [FIRST_EVENING + timedelta(weeks=week) for week in range(6)]
# Sets taken at the evening's one table. None is an absence.
WEEKS = [
    {"Ada": 9, "Bo": 7, "Cy": 5, "Di": 3, "Ed": 2, "Flo": 1},
    {"Bo": 8, "ADA": 8, "Di": 4, "Cy": 2},
    {"Cy": 6, "Di": 6, "Ed": 6, "Ada": 1},
    {"Di": 9, "Flo": 7, "Bo": 4, "Ed": 4, "Ada": None},
    {"Ed": 9, "Cy": 8, "Ada": 3, "Bo": 3, "Di": 3, "Flo": 0},
    {"Bo": 9, "Ada": 6, "Cy": 4, "Ed": 1, "Flo": 1},
]
# With 10, 7, 5, 3 and 1 points, and the best four events. Dropped points are in brackets.
TABLE = """
    1  Bo   29.5     7  8.5     -   4  (3)  10
    2  Ada  28.5    10  8.5     3   -  (3)   7
    3  Di   25.33    3    5  7.33  10  (3)   -
    4  Cy   24.33    5  (3)  7.33   -    7   5
    5  Ed   23.33  (1)    -  7.33   4   10   2
    6  Flo  9        0    -     -   7    0   2
"""


def weekly_events(league, clock):
    """Each evening's desk, an hour before its start. Celery's sweep makes all but the first."""
    first = league.desk(
        starts_at=FIRST_EVENING.isoformat(), time_zone="Europe/London", repeat="weekly"
    )
    for evening in EVENINGS:
        sweep_at(clock, (evening - timedelta(hours=1)).isoformat())
        [event] = league.organiser.all("tournaments/?status=open")
        assert datetime.fromisoformat(event["starts_at"]) == evening
        yield desk_of(first, event["id"])


def as_on_paper(row):
    cells = ["-"] * len(WEEKS)
    for result in row["results"]:
        points = f"{round(result['points'], 2):g}"
        cells[result["number"] - 1] = points if result["counts"] else f"({points})"
    return [str(row["rank"]), row["name"], f"{round(row['points'], 2):g}", *cells]


@pytest.mark.long
def test_six_weekly_events_add_up_and_a_late_correction_changes_the_champion(api, clock):
    league = League(api("org"), best=4)
    desks = [
        play_one_table(desk, scores)
        for desk, scores in zip(weekly_events(league, clock), WEEKS, strict=True)
    ]
    assert [desk.event["starts_at"][11:16] for desk in desks] == ["19:30"] * 3 + ["18:30"] * 3
    assert list(map(as_on_paper, league.rows)) == [row.split() for row in TABLE.strip().split("\n")]
    assert [row["events"] for row in league.rows] == [5, 5, 5, 5, 5, 4]

    assert league.champions == []
    ok(league.change(closed=True))
    assert league.champions == ["Bo"]
    correct(desks[1], WEEKS[1] | {"ADA": 9})
    assert league.table[:2] == [(1, "Ada", 30), (2, "Bo", 28)]
    assert league.champions == ["Ada"]
