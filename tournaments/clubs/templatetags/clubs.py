from typing import Final

from django import template

from accounts.chat.places import find_place
from accounts.models import User
from config.common.alphabet import alphabetical
from tournaments.clubs import events
from tournaments.clubs.clubhouse.chat import ClubChat
from tournaments.clubs.models import Club, Member, Role
from tournaments.models import Entry, EntryStatus, Tournament

register = template.Library()

EVENTS_AT_HOME: Final = 2
ENTRIES_AT_HOME: Final = 6


@register.simple_tag
def clubs_of(player: User, viewer: User | None) -> list[Club]:
    shown = Club.objects.joined_by(player).seen_by(viewer)
    return sorted(shown, key=lambda club: alphabetical(club.name))


@register.simple_tag
def clubs_organised_alone(organiser: User) -> list[Club]:
    """Each has its `size`."""
    others = Member.objects.filter(role=Role.ORGANISER, user__is_active=True).exclude(
        user=organiser
    )
    own = Club.objects.joined_by(organiser).described_for(organiser)
    return list(own.exclude(id__in=others.values("club")).order_by("created_at"))


@register.simple_tag
def next_club_events(member: User) -> list[tuple[Club, Tournament, Entry | None]]:
    """The next few, and the later ones that the member is entered in, each with their entry."""
    if not (clubs := Club.objects.joined_by(member).in_bulk()):
        return []
    ahead = events.soonest_first(Tournament.objects.filter(club__in=clubs))
    standing = member.entries.exclude(status=EntryStatus.WITHDRAWN).filter(tournament__in=ahead)
    own = {entry.tournament_id: entry for entry in standing}
    shown = dict.fromkeys([*ahead[:EVENTS_AT_HOME], *ahead.filter(pk__in=own)[:ENTRIES_AT_HOME]])
    return [(clubs[event.club], event, own.get(event.id)) for event in shown]


@register.simple_tag
def club_at(place_key: str) -> Club | None:
    is_of_a_club = place_key.startswith(ClubChat.key_of(""))
    place = find_place(place_key) if is_of_a_club else None
    return place.club if isinstance(place, ClubChat) else None
