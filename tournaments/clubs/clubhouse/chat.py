"""A club's chat, and the socket that carries it."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.chat.consumers import ChatConsumer
from accounts.chat.places import Place
from accounts.models import User
from config.common.errors import why_not_found
from config.realtime.errors import HandshakeError
from config.realtime.threads import reading
from tournaments.clubs.models import Club, Kind, Role


class ClubChat(Place):
    """For members, even in a public club."""

    kind = "club"
    url_kwarg = "club_id"
    shows_reports_to_staff = True

    def __init__(self, place_id: str) -> None:
        super().__init__(place_id)
        self.club = get_object_or_404(Club, pk=place_id, kind=Kind.CLUB)
        self._roles = dict(self.club.members.values_list("user", "role"))

    def exists_for(self, user: User | None) -> bool:
        return Club.objects.seen_by(user).filter(pk=self.id).exists()

    def may_read(self, user: User | None) -> bool:
        return user is not None and user.pk in self._roles

    def may_write(self, user: User) -> bool:
        return self.may_read(user)

    def is_moderated_by(self, user: User) -> bool:
        return self._roles.get(user.pk) == Role.ORGANISER


class ClubConsumer(ChatConsumer):
    place_class = ClubChat

    async def admit(self) -> None:
        if not await reading.run(self._is_member):
            raise HandshakeError(404, "not_found", why_not_found(None))
        await self.accept()

    async def chat_changed(self, news: dict[str, Any]) -> None:
        place = news["transcript"].place
        # A transcript has no place while the chat is empty, and none once the club is deleted.
        if (place and place.may_read(self._reader)) or await reading.run(self._is_member):
            await super().chat_changed(news)
        elif not self.is_closing:
            await self.send_error("not_member", _("Only this club’s members can do that."))
            await self.hang_up("not_member")

    def _is_member(self) -> bool:
        club_id = self.scope["url_route"]["kwargs"]["club_id"]
        return Club.objects.joined_by(self._reader).filter(pk=club_id).exists()
