"""Withdraws those who miss one round after another."""

from typing import Final

from tournaments import entries
from tournaments.log.codes import Logged
from tournaments.models import EntryStatus, Round, Seat, Tournament, WithdrawnBy

ABSENCES_TO_WITHDRAW: Final = 2


def withdraw_after(event: Tournament, last: Round) -> None:
    if ids := leaving_after(event, last):
        event.log(Logged.ABSENTEES_WITHDRAWN, after=ids)
        absentees = event.entries.filter(pk__in=ids)
        absentees.update(status=EntryStatus.WITHDRAWN, withdrawn_by=WithdrawnBy.ABSENCE)
        entries.promote(event)


def leaving_after(event: Tournament, last: Round) -> list[int]:
    """Those whom the end of this round withdraws."""
    if last.knockout:
        return []
    first = last.number - ABSENCES_TO_WITHDRAW + 1
    absentees = entries.active(event).filter(back_after__lt=first)
    for number in range(first, last.number + 1):
        absent = Seat.objects.filter(
            round__tournament=event, round__number=number, rank=None, table__bye=None
        )
        absentees = absentees.filter(pk__in=absent.values("entry"))
    return list(absentees.values_list("id", flat=True))
