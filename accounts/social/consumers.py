"""A person's own socket. Having it open is being online, and it carries their notices."""

from typing import Any, Final

from django.utils.translation import gettext as _

from accounts.consumers import SiteConsumer
from accounts.models import Scope
from accounts.social import notices, presence
from config.realtime.consumers import Source
from config.realtime.errors import HandshakeError

# Other kinds say what the person is waiting for, and go only to a socket that asks for them.
_KINDS_FOR_ALL: Final = ("challenge", "game")


class PersonalConsumer(SiteConsumer):
    # Set once the socket counts as open.
    person_id = 0
    sent: notices.Notices
    wants_waiting = False

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.person_id:
                notices.forget(self.person_id, self.channel_name)
                presence.leave(self.person_id)

    async def admit(self) -> None:
        if self.caller is None:
            raise HandshakeError(401, "not_authenticated", _("Log in, or send a token, to play."))
        if not self.caller.may_read:
            raise HandshakeError(403, "missing_scope", str(self.caller.lacks(Scope.READ)))
        self.wants_waiting = self.option("waiting") == "1"
        await self.accept()
        self.person_id, self.sent = self.caller.user.pk, {}
        presence.arrive(self.person_id)
        await notices.watch(self.person_id, self.channel_name)
        await self.notices_changed({})

    async def notices_changed(self, message: dict[str, Any]) -> None:
        before = self.sent
        self.sent = {
            notice.id: notice
            for notice in notices.holding_for(self.person_id).values()
            if self.wants_waiting or notice.kind in _KINDS_FOR_ALL
        }
        for notice_id in before.keys() - self.sent.keys():
            await self.send_json({"type": "notice_ended", "id": notice_id})
        for notice in self.sent.values():
            if notice != before.get(notice.id):
                await self.send_json(notice.message())
