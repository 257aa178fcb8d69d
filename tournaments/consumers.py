"""An event's socket says only that the event has changed. Its pages then fetch what they show."""

from contextlib import suppress
from typing import Any

from django import db
from django.utils.translation import gettext as _

from accounts.chat.consumers import ChatConsumer
from config.realtime.broadcasts import Broadcast, broadcast
from config.realtime.errors import HandshakeError
from config.realtime.threads import reading
from tournaments.chat import EventChat
from tournaments.models import Tournament


def announce(event: Tournament) -> None:
    broadcast([Broadcast(f"event.{event.id}", {"type": "event.changed", "news": _news(event)})])


class EventConsumer(ChatConsumer):
    place_class = EventChat

    async def admit(self) -> None:
        self.event_id: str = self.scope["url_route"]["kwargs"]["event_id"]
        self.groups = [f"event.{self.event_id}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        if (news := await reading.run(_look, self.event_id)) is None:
            raise HandshakeError(404, "not_found", _("There is no such tournament."))
        await self.accept()
        await self.send_json(news)

    async def event_changed(self, message: dict[str, Any]) -> None:
        await self.send_json(message["news"])

    async def hear_ping(self, seq: int) -> None:
        with suppress(db.Error):
            if (news := await reading.run(_look, self.event_id)) and seq < news["seq"]:
                await self.send_json(news)


def _look(event_id: str) -> dict[str, Any] | None:
    event = Tournament.objects.filter(id=event_id).first()
    return _news(event) if event else None


def _news(event: Tournament) -> dict[str, Any]:
    return {
        "type": "tournament",
        "seq": event.version,
        "status": str(event.status),
        "round": event.played_rounds.count(),
    }
