from django.shortcuts import get_object_or_404

from accounts.chat.places import Place
from accounts.models import User
from games.models import Game
from tournaments.models import Tournament


class EventChat(Place):
    """Open to whoever can open the event's page."""

    kind = "tournament"
    url_kwarg = "event_id"

    def __init__(self, place_id: str) -> None:
        super().__init__(place_id)
        self.event = get_object_or_404(Tournament, pk=place_id)
        self.classroom = self.event.classroom

    def may_read(self, user: User | None) -> bool:
        return True

    def may_write(self, user: User) -> bool:
        return True

    def may_type(self, user: User) -> bool:
        """Whoever has sat at a game that is still sealed could give its cards away."""
        sealed = Game.objects.of_tournament(self.id).filter(sealed=True, seats__user=user)
        return self.is_moderated_by(user) or not sealed.exists()

    def is_moderated_by(self, user: User) -> bool:
        return self.event.is_organised_by(user)
