"""The people in a club's events. Merging, splitting and claiming all change `Entry.player`."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User, name_key
from config.common.alphabet import alphabetical
from config.common.api.errors import ApiError
from config.common.direction import isolated
from games.sentences.players import player_name
from tournaments import player_ids
from tournaments.clubs import access
from tournaments.clubs.models import Claim, Club
from tournaments.clubs.seasons.fixtures import day_of
from tournaments.models import Entry, Tournament, new_player_id


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    user: User | None = None
    # Counts those who have one name, so that they can be told apart.
    number: int = 1

    @property
    def shown_name(self) -> str:
        name = player_name(self.name)
        return name if self.number == 1 else f"{name} ({self.number})"

    @property
    def is_followed_by_name(self) -> bool:
        return self.user is None and not player_ids.is_deleted(self.id)


class Appearance(NamedTuple):
    entry: Entry
    day: date
    # Whether it was entered with no account, and so can be given to somebody else.
    by_name: bool


def players_called(entries: Iterable[tuple[str, str, str]]) -> dict[str, Player]:
    """By id, from the club, player and name of each entry, the earliest first.

    After a merge, a person has the name that the others were merged into.
    """
    names: dict[str, str] = {}
    own_names: dict[str, str] = {}
    for club, player, name in entries:
        names[player] = name
        if player == player_ids.of_name(club, name):
            own_names[player] = name
    accounts = User.objects.in_bulk(filter(None, map(player_ids.account_in, names)))
    players = []
    for player, name in (names | own_names).items():
        user = accounts.get(player_ids.account_in(player))
        players.append(Player(player, user.name if user else name, user))
    # An account keeps its plain name, and so does whoever others were split from.
    players.sort(key=lambda each: (each.user is None, each.id not in own_names))
    return {each.id: each for each in _numbered(players)}


def _numbered(players: Iterable[Player]) -> Iterator[Player]:
    seen: Counter[str] = Counter()
    for player in players:
        seen[name_key(player.name)] += 1
        number = seen[name_key(player.name)] if player.is_followed_by_name else 1
        yield replace(player, number=number)


def entries_in(club: Club) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament__club=club.id)


def entries_seen_by(club: Club, viewer: User | None) -> QuerySet[Entry]:
    """A season's table shows who was in its events, even in one that is private."""
    entries = entries_in(club)
    if access.is_organiser(club, viewer):
        return entries
    listed = Tournament.objects.listed_for(viewer).filter(club=club.id)
    in_a_table = Q(tournament__season__isnull=False, rank__isnull=False)
    return entries.filter(in_a_table | Q(tournament__in=listed))


def players_in(entries: QuerySet[Entry]) -> list[Player]:
    named = entries.order_by("id").values_list("tournament__club", "player", "name")
    return sorted(players_called(named).values(), key=_by_name)


def find(club: Club, player_id: str, viewer: User | None) -> Player:
    """Among all the others, since they decide its `number`."""
    for player in players_in(entries_seen_by(club, viewer)):
        if player.id == player_id:
            return player
    raise Http404


def appearances_of(club: Club, player: Player, viewer: User | None) -> list[Appearance]:
    """The latest first."""
    entries = entries_seen_by(club, viewer).filter(player=player.id).order_by("-id")
    movable = set(entries.filter(player_ids.WITHOUT_ACCOUNT).values_list("pk", flat=True))
    return [
        Appearance(
            entry,
            day_of(entry.tournament),
            by_name=entry.pk in movable and not player_ids.is_deleted(player.id),
        )
        for entry in entries.select_related("tournament")
    ]


def candidates_for(club: Club, player: Player) -> dict[str, list[Player]]:
    """Whom an organiser could merge the player into."""
    members = [
        Player(player_ids.of_account(each.user_id), each.user.name, each.user)
        for each in club.active_members
    ]
    by_name = [each for each in players_in(entries_in(club)) if each.is_followed_by_name]
    return {
        group: sorted((each for each in people if each.id != player.id), key=_by_name)
        for group, people in {"members": members, "by_name": by_name}.items()
    }


def of_member(club: Club, username: str) -> str:
    if member := club.members.filter(user__in=User.objects.named(username.strip())).first():
        return player_ids.of_account(member.user_id)
    detail = _("This club has no member called “%(name)s”.") % {"name": isolated(username[:40])}
    raise ApiError(400, "not_a_member", detail)


def merge(club: Club, player: str, into: str, chosen: Collection[int] | None = None) -> None:
    """For an organiser: gives a player's entries, or the chosen ones, to somebody else."""
    with _moving(club, player, chosen) as entries:
        if into == player or not _can_receive(club, into):
            detail = _("Choose a member, or somebody else who has played here with no account.")
            raise ApiError(400, "no_such_player", detail)
        require_apart(into, entries)
        _give(entries, into)


def shared_event(player: str, entries: Iterable[Entry]) -> Tournament | None:
    """The latest of these entries' events in which the player has an entry too."""
    events = [entry.tournament_id for entry in entries]
    both = Tournament.objects.filter(id__in=events, entries__player=player)
    return both.order_by("created_at").last()


def require_apart(player: str, entries: Iterable[Entry]) -> None:
    if event := shared_event(player, entries):
        detail = _("Both were entered in %(event)s, so they cannot be one person there.")
        raise ApiError(409, "same_event", detail % {"event": isolated(event.name)})


def split(club: Club, player: str, chosen: Collection[int] | None, by: User) -> str:
    """Makes these entries a person of their own, whose id it returns.

    This also undoes a merge or a claim. A member may do it to entries that were given to them.
    """
    if player != player_ids.of_account(by.pk) and not access.is_organiser(club, by):
        raise ApiError(403, "not_organiser", _("Only this club’s organisers can do that."))
    with _moving(club, player, chosen) as entries:
        has_account = player_ids.account_in(player) is not None
        if not has_account and entries_in(club).filter(player=player).count() == len(entries):
            detail = _("Tick only the events in which this was somebody else.")
            raise ApiError(400, "nothing_left", detail)
        # If the id of their name is free, they get back the id that they had before a merge.
        new = player_ids.of_name(club.id, entries[0].name)
        if Entry.objects.filter(player=new).exists():
            new = new_player_id()
        _give(entries, new)
    return new


def _by_name(player: Player) -> tuple[object, int, str]:
    return alphabetical(player.name), player.number, player.id


def _can_receive(club: Club, player: str) -> bool:
    if user_id := player_ids.account_in(player):
        return club.members.filter(user=user_id).exists()
    return not player_ids.is_deleted(player) and entries_in(club).filter(player=player).exists()


@contextmanager
def _moving(club: Club, player: str, chosen: Collection[int] | None) -> Iterator[list[Entry]]:
    """Locks the club and the player's events, and gives the entries that are to move."""
    with access.changing(club):
        own = entries_in(club).filter(player=player)
        events = Tournament.objects.filter(id__in=own.values("tournament")).order_by("id")
        if not list(events.select_for_update(no_key=True).values_list("id")):
            raise Http404
        movable = own.filter(player_ids.WITHOUT_ACCOUNT).order_by("id")
        entries = [each for each in movable if chosen is None or each.pk in chosen]
        if player_ids.is_deleted(player) or not movable:
            detail = _("What an account played itself stays with that account.")
            raise ApiError(409, "has_account", detail)
        if not entries or (chosen is not None and len(entries) < len(set(chosen))):
            detail = _("Choose at least one of the events that this player was entered in by name.")
            raise ApiError(400, "no_such_entry", detail)
        yield entries
        if not own.exists():
            Claim.objects.filter(member__club=club, player=player).delete()


def _give(entries: Sequence[Entry], player: str) -> None:
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(player=player)
