from collections.abc import Iterator
from typing import Final

from django.http import HttpRequest, StreamingHttpResponse

from config.common.limits import Limit
from config.common.spreadsheets import csv_chunks
from config.common.streaming import download
from games.rules.cards import PROPERTY_NAMES
from tournaments.clubs import pupils
from tournaments.clubs.models import Club
from tournaments.clubs.progress.pace import Pace
from tournaments.clubs.progress.report import PupilProgress, Report, report_on

_COLUMNS: Final = (
    *("name", "username", "games", "sets", "wrong"),
    *(f"missed_{name}" for name in PROPERTY_NAMES),
    "practise_next",
)
_OF_A_KIND: Final = ("timed_sets", "earlier_seconds", "seconds", "trend")


def spreadsheet(request: HttpRequest, club: Club) -> StreamingHttpResponse:
    Limit.EXPORTS.spend(request.user.pk)
    # Made at once, while the reader's language is still active.
    chunks = list(_as_csv(report_on(pupils.in_order(club))))
    return download(request, iter(chunks), "text/csv; charset=utf-8", f"progress-{club.id}.csv")


def _as_csv(report: Report) -> Iterator[bytes]:
    """A row for each pupil. Each kind of game has its own columns, so that times compare."""
    kinds = [pace.kind for pace in report.paces]
    header = [*_COLUMNS, *(f"{name} ({each.title})" for each in kinds for name in _OF_A_KIND)]
    rows = [
        [*_cells(own), *(cell for each in kinds for cell in _pace_cells(own.pace_in(each)))]
        for own in report.pupils
    ]
    return csv_chunks(header, [rows])


def _cells(own: PupilProgress) -> list[object]:
    who = [own.pupil.name, own.pupil.user.username]
    missed = own.mistakes.by_property.values()
    return [*who, own.games, own.sets, own.wrong, *missed, own.mistakes.advice.activity.name]


def _pace_cells(pace: Pace | None) -> list[object]:
    if pace is None:
        return [None] * len(_OF_A_KIND)
    earlier, now = (ms and round(ms / 1000, 1) for ms in (pace.earlier_ms, pace.set_ms))
    return [pace.sets, earlier, now, pace.trend]
