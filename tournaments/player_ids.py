"""`Entry.player` says which entries of different events are one person.

An account has the same id everywhere. Somebody with no account is followed by name within a club,
and outside one each of their entries has an id of its own. No id is a secret, or is made from one.
"""

import hashlib
import re
from collections.abc import Collection, Sequence
from typing import Final

from django.db.models import Count, Min, Q

from accounts.models import User, name_key
from tournaments.models import ACCOUNT_PREFIX, Entry, Tournament, new_player_id

_DELETED: Final = "d"

# Entries that no account holds. An organiser may still have said that one is a member's.
WITHOUT_ACCOUNT: Final = Q(user=None) | Q(user__is_guest=True)


def of_account(user_id: int) -> str:
    return f"{ACCOUNT_PREFIX}{user_id}"


def account_in(player: str) -> int | None:
    """The id of the user that a player is, if they have an account."""
    digits = re.fullmatch(rf"{ACCOUNT_PREFIX}([1-9][0-9]{{0,17}})", player)
    return int(digits[1]) if digits else None


def of_name(club_id: str, name: str) -> str:
    return "p" + hashlib.sha256(f"{club_id} {name_key(name)}".encode()).hexdigest()[:15]


def new_for_deleted() -> str:
    """Keeps a deleted account's entries together, with nothing that leads back to it."""
    return _DELETED + new_player_id()[1:]


def is_deleted(player: str) -> bool:
    return player.startswith(_DELETED)


def identify(event: Tournament, entries: Sequence[Entry]) -> None:
    """Sets `player` on entries of a locked event that are new, or have a new name or user.

    The caller saves them.
    """
    others = event.entries.exclude(pk__in=[entry.pk for entry in entries if entry.pk])
    by_name = []
    for entry in entries:
        if entry.user_id and entry.user and not entry.user.is_guest:
            entry.player = of_account(entry.user.pk)
        else:
            by_name.append(entry)
    # The account itself has come, so an entry by name cannot also be that person.
    accounts = [each.player for each in entries if each.player.startswith(ACCOUNT_PREFIX)]
    for double in others.filter(player__in=accounts):
        others.filter(pk=double.pk).update(player=new_player_id())
    if by_name and event.club:
        _follow_by_name(event, by_name, set(others.values_list("player", flat=True)))


def _follow_by_name(event: Tournament, entries: Sequence[Entry], taken: set[str]) -> None:
    known = _players_by_name(event, {entry.key for entry in entries})
    # An entry lists its event for its account, so none goes to somebody who has left the club.
    in_the_club = User.objects.filter(memberships__club=event.club).values_list("pk", flat=True)
    members = set(map(of_account, in_the_club))
    for entry in entries:
        # A guest can choose any name, so only one that an organiser typed leads to an account.
        earlier = [
            each
            for each in known.get(entry.key, ())
            if not account_in(each) or (entry.secret and each in members)
        ]
        choices = [*earlier, of_name(event.club, entry.name), new_player_id()]
        entry.player = next(each for each in choices if each not in taken)
        taken.add(entry.player)


def _players_by_name(event: Tournament, keys: Collection[str]) -> dict[str, list[str]]:
    """Who each name has been in the club's other events, most often first.

    This is what makes a merge, a split or a claim hold for later events.
    """
    entries = Entry.objects.filter(WITHOUT_ACCOUNT, tournament__club=event.club)
    uses = entries.exclude(tournament=event).values_list("name", "player")
    counted = uses.annotate(times=Count("pk"), first=Min("pk")).order_by("-times", "first")
    known: dict[str, list[str]] = {}
    for name, player, _times, _first in counted:
        if name_key(name) in keys and not is_deleted(player):
            known.setdefault(name_key(name), []).append(player)
    return known
