"""A game's chat, which lasts from its room to its result, and follows its players to a rematch."""

from typing import Final

from accounts import privacy
from accounts.chat.places import Carried, Place
from accounts.models import User
from games.play import series, sql, store
from games.rules.state import Status
from games.rules.times import to_datetime

EARLIER_GAMES_CARRIED: Final = 10
# Plain SQL, since every socket of a game's page asks.
_LINKED: Final = """
    SELECT id FROM games_game WHERE id = %s AND previous_id IS NOT NULL OR previous_id = %s
"""


class GameChat(Place):
    kind = "game"
    url_kwarg = "game_id"

    def __init__(self, place_id: str) -> None:
        super().__init__(place_id)
        self.game = store.load(place_id)
        self.stakes, self.classroom = self.game.setup.stakes, self.game.setup.classroom
        self.viewer_ids = store.viewer_ids(place_id) if self.stakes.seats_are_reserved else set()

    @classmethod
    def carried_into(cls, place_id: str) -> list[Carried]:
        """Players see what they said together in earlier games, and say in the next game's room.

        Nothing is carried past a deal, since a player of one game may be watching the other.
        """
        if not (linked := [game_id for (game_id,) in sql.fetch(_LINKED, [place_id, place_id])]):
            return []
        earlier = series.ids_up_to(place_id, 1 + EARLIER_GAMES_CARRIED)
        games = store.load_many({*linked, *earlier})
        if (here := games.pop(place_id, None)) is None:
            return []
        carried = []
        for other in games.values():
            before, after = (other, here) if other.id in earlier else (here, other)
            players = frozenset(each.user_id for each in before.people if each.user_id)
            authors, dealt_at = players - set(here.state.removed_users), after.state.dealt_at
            until = to_datetime(dealt_at) if dealt_at else None
            carried.append(Carried(cls.key_of(other.id), authors, players, until))
        return carried

    def may_read(self, user: User | None) -> bool:
        """Words could name a sealed game's cards, so they are for those who see the cards."""
        if not self.stakes.has_chat:
            return False
        is_viewer = user is not None and user.pk in self.viewer_ids
        return not self.stakes.hides_cards_from_watchers or is_viewer or self._plays(user)

    def hears_watchers(self, user: User | None) -> bool:
        return self.game.state.is_over or not self._plays(user)

    def may_write(self, user: User) -> bool:
        return user.pk not in self.game.state.removed_users

    def is_watcher(self, user: User) -> bool:
        return self.game.state.status is Status.PLAYING and not self._plays(user)

    def is_moderated_by(self, user: User) -> bool:
        """The host, or at an event's table the organisers who watch it."""
        if self.classroom:
            return not user.is_pupil and privacy.may_see(user, self.classroom)
        if self.stakes.is_arranged:
            return user.pk in self.viewer_ids
        if self.game.state.was_seated_by_the_site:
            # Two who met by a challenge or the queue are equals, and neither may silence the other.
            return False
        return self._plays(user) and self.game.seat_of(user.pk) == self.game.state.host

    def _plays(self, user: User | None) -> bool:
        return user is not None and self.game.is_played_by(user.pk)
