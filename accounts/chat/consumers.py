"""The base of a socket that also carries its place's chat, if it is opened with ?chat=1."""

from typing import Any, ClassVar

from django.conf import settings

from accounts.chat import feed
from accounts.chat.access import Access
from accounts.chat.models import Message
from accounts.chat.places import Place
from accounts.chat.serializers import message_data
from accounts.consumers import SiteConsumer
from accounts.models import User
from config.realtime.consumers import Source


class ChatConsumer(SiteConsumer):
    place_class: ClassVar[type[Place]]

    transcript_number = 0
    awaits_release = False
    # Empty unless the socket carries chat.
    _place_key = ""
    # The messages that the client has, from the id `_oldest` on.
    _sent: dict[int, Message]
    _oldest = 0

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._place_key:
                feed.forget(self._place_key, self)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        """Reads the history first, so that whatever is said once the socket is open is news."""
        self._sent = {}
        if settings.CHAT != "off" and self.option("chat") == "1":
            place_id = self.scope["url_route"]["kwargs"][self.place_class.url_kwarg]
            self._place_key = self.place_class.key_of(place_id)
            self._take(await feed.watch(self._place_key, self))
        await super().accept(*args, **kwargs)

    async def shake_hands(self) -> None:
        await super().shake_hands()
        if self._sent:
            history = [message_data(each) for each in self._sent.values()]
            await self.send_json({"type": "chat_history", "messages": history})

    async def chat_changed(self, news: dict[str, Any]) -> None:
        if not self.transcript_number or news["transcript"].number <= self.transcript_number:
            return
        before = self._sent
        self._take(news["transcript"])
        for gone in before.keys() - self._sent.keys():
            if gone >= self._oldest:
                await self.send_json({"type": "chat_removed", "id": gone})
        for message in [each for each in self._sent.values() if each.pk not in before]:
            await self.send_json({"type": "chat", "message": message_data(message)})

    @property
    def _reader(self) -> User | None:
        return self.caller.user if self.caller and self.caller.may_read else None

    def _take(self, transcript: feed.Transcript) -> None:
        self.transcript_number, messages, place, *_ = transcript
        if len(messages) == feed.LATEST:
            self._oldest = max(self._oldest, messages[0].pk)
        user = self._reader
        meant = transcript.meant_for(user)
        seen = Access(place, user).among(meant) if place else []
        self.awaits_release = len(seen) < len(meant)
        self._sent = {each.pk: each for each in seen if each.pk >= self._oldest}
