"""Who is online and who is playing, as far as others may know."""

from collections.abc import Collection
from typing import Final, NamedTuple

from django.core.cache import caches
from django.db.models import Q
from django.utils import timezone
from msgspec import convert

from accounts.models import User
from accounts.social import presence, relations
from games.matchmaking.lobby import QUIET_FOR
from games.models import Game, Seat
from games.rules.state import Player, Status

FRIENDS_SHOWN: Final = 8
COUNTS_LAST_SECONDS: Final = 1


class Spot(NamedTuple):
    """Where somebody sits. `game` is None unless the lobby may list it."""

    game: str | None = None
    is_playing: bool = False


class Friend(NamedTuple):
    username: str
    name: str
    online: bool
    spot: Spot


class Everybody(NamedTuple):
    """The whole site, by user id, without pupils and those who hide."""

    online: frozenset[int]
    spots: dict[int, Spot]
    # Those of them that are automated. They can be followed, but are not counted as people.
    programs: frozenset[int]

    @classmethod
    def now(cls) -> "Everybody":
        online, spots = presence.online(), _spots()
        hidden = presence.hidden_among(online.union(spots), from_the_public=True)
        programs = User.objects.programs().filter(pk__in=online.union(spots))
        return cls(
            online - hidden,
            {user: at for user, at in spots.items() if user not in hidden},
            frozenset(programs.values_list("pk", flat=True)),
        )

    @property
    def counts(self) -> dict[str, int]:
        playing = {user for user, spot in self.spots.items() if spot.is_playing}
        return {"online": len(self.online - self.programs), "playing": len(playing - self.programs)}

    def friends_here(self, follower_ids: Collection[int]) -> dict[int, list[Friend]]:
        """For many followers at once, in two queries."""
        # Who is online is checked here: SQLite would try every pair from two lists of ids.
        follows = relations.follows_of(follower_ids).values_list("follower", "followed")
        followers: dict[int, list[int]] = {}
        for follower, followed in follows:
            if followed in self.online:
                followers.setdefault(followed, []).append(follower)
        here: dict[int, list[Friend]] = {follower: [] for follower in follower_ids}
        people = User.objects.filter(pk__in=followers).order_by("name_key")
        for pk, username, nickname in people.values_list("pk", "username", "nickname"):
            friend = Friend(username, nickname or username, True, self.spots.get(pk, Spot()))
            for follower in followers[pk]:
                here[follower].append(friend)
        return {follower: friends[:FRIENDS_SHOWN] for follower, friends in here.items()}


def counts() -> dict[str, int]:
    """Kept for a moment, since everybody asks and counting looks at the whole site."""
    kept = caches["local"].get_or_set("counts", lambda: Everybody.now().counts, COUNTS_LAST_SECONDS)
    return dict(kept or {})


def as_friends(user: User, followed: Collection[User]) -> list[Friend]:
    """What the user may know of these people, whom they follow."""
    visible = relations.visible_to(user, {each.pk for each in followed})
    online, spots = visible & presence.online(), _spots(visible)
    return [
        Friend(each.username, each.name, each.pk in online, spots.get(each.pk, Spot()))
        for each in followed
    ]


def friends_here(user: User) -> list[Friend]:
    if not (online := relations.visible_to(user, presence.online())):
        return []
    here = relations.followed_by(user).filter(pk__in=online)
    return as_friends(user, list(here[:FRIENDS_SHOWN]))


def _spots(among: Collection[int] | None = None) -> dict[int, Spot]:
    """By user id. Somebody who has two seats is where the last thing happened."""
    in_use = Q(status=Status.WAITING) | Q(changed_at__gte=timezone.now() - QUIET_FOR)
    games = Game.objects.filter(in_use, deadline__isnull=False)
    seats = Seat.objects.filter(score__isnull=True, user__isnull=False)
    if among is not None:
        seats = seats.filter(user__in=among)
        games = games.filter(id__in=seats.values("game"))
    seated = seats.filter(game__in=games).values_list("game", "number", "user")
    users = {(game, number): user for game, number, user in seated}
    columns = ("id", "status", "private", "sealed", "state__players")
    rows = games.order_by("changed_at").values_list(*columns) if users else ()
    spots: dict[int, Spot] = {}
    for game, status, private, sealed, players in rows:
        spot = Spot(None if private or sealed else game, status == Status.PLAYING)
        for number, player in enumerate(convert(players or [], list[Player])):
            user = users.get((game, number))
            has_left = player.resigned or not (spot.is_playing or player.is_here)
            # A game in play comes before a room that waits.
            if user and not has_left and spot.is_playing >= spots.get(user, spot).is_playing:
                spots[user] = spot
    return spots
