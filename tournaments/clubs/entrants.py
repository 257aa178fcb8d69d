"""The members of a club, or the pupils of a class, as those who run its event see them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import User
from config.common.alphabet import alphabetical
from tournaments import entries, player_ids
from tournaments.clubs import access
from tournaments.clubs.models import Club, Member, Role
from tournaments.models import Seat, Status, Tournament


@dataclass(frozen=True)
class Entrant:
    user: User
    # What the club's rosters call them, or a pupil's real name. It is empty for a co-organiser.
    known_as: str = ""
    is_entered: bool = False
    came_last_time: bool = False

    @property
    def username(self) -> str:
        return self.user.username

    @property
    def name(self) -> str:
        return self.known_as or self.user.name


def of(event: Tournament, organiser: User | None) -> list[Entrant]:
    """Those who came last time are first. Whoever was withdrawn counts as entered."""
    if not may_list(event, organiser):
        return []
    members = Member.objects.filter(club=event.club, user__is_active=True)
    sees_names = access.leads(event.club, organiser)
    entered, came = _accounts_in(event.entries.values_list("player", flat=True)), _came(event)
    listed = [
        Entrant(
            each.user,
            known_as=each.name if sees_names else "",
            is_entered=each.user_id in entered,
            came_last_time=each.user_id in came,
        )
        for each in members.exclude(role=Role.TEACHER).select_related("user")
    ]
    return sorted(listed, key=lambda each: (not each.came_last_time, alphabetical(each.name)))


def to_tick(event: Tournament, organiser: User | None) -> list[Entrant]:
    """Those who could be entered now."""
    if entries.why_closed(event):
        return []
    barred = entries.who_knows_the_deals(event)
    return [
        each for each in of(event, organiser) if not (each.is_entered or each.user.pk in barred)
    ]


def may_list(event: Tournament, organiser: User | None) -> bool:
    """Helping with one event does not show an outsider who is in a club for members only."""
    return bool(event.classroom) or Club.objects.seen_by(organiser).filter(pk=event.club).exists()


def last_time(event: Tournament) -> Tournament | None:
    """The club's latest other event at which anybody played."""
    others = Tournament.objects.filter(club=event.club, started_at__isnull=False)
    held = others.exclude(pk=event.pk).exclude(status=Status.CANCELLED).order_by("-started_at")
    return next((each for each in held.iterator(10) if _players_who_came(each).exists()), None)


def _came(event: Tournament) -> set[int | None]:
    earlier = last_time(event)
    return _accounts_in(_players_who_came(earlier)) if earlier else set()


def _players_who_came(event: Tournament) -> QuerySet[Seat, str]:
    played = Seat.objects.filter(round__tournament=event, rank__isnull=False)
    return played.values_list("entry__player", flat=True)


def _accounts_in(players: Iterable[str]) -> set[int | None]:
    return set(map(player_ids.account_in, players))
