"""A game's chat, which lasts from its room to its result."""

from accounts import privacy
from accounts.chat.places import Place
from accounts.models import User
from games.models import Game
from games.play import store
from games.rules.state import Status


class GameChat(Place):
    kind = "game"
    url_kwarg = "game_id"

    def __init__(self, place_id: str) -> None:
        super().__init__(place_id)
        self.game = store.load(place_id)
        self.stakes, self.classroom = self.game.setup.stakes, self.game.setup.classroom
        viewers = Game.viewers.through.objects.filter(game=place_id).values_list("user", flat=True)
        self.viewer_ids = set(viewers) if self.stakes.seats_are_reserved else set()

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
