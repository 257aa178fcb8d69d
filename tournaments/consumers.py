"""An event's socket says that the event has changed, and its pages then fetch what they show.

The overview, which a whole crowd has open, asks with `?overview=` to be sent its parts instead.
"""

import time
from contextlib import suppress
from typing import Any

from django import db
from django.utils.translation import gettext as _

from accounts.chat.consumers import ChatConsumer
from config.common.clock import now_ms
from config.realtime.broadcasts import Broadcast, broadcast
from config.realtime.consumers import Source
from config.realtime.errors import HandshakeError
from config.realtime.threads import reading
from tournaments.chat import EventChat
from tournaments.gallery import Edition, Gallery, join
from tournaments.models import Tournament


def announce(event: Tournament) -> None:
    broadcast([Broadcast(f"event.{event.id}", {"type": "event.changed", "news": _news(event)})])


class EventConsumer(ChatConsumer):
    place_class = EventChat

    # For an overview: who keeps it up to date, and the version that it shows.
    gallery: Gallery | None = None
    shown = 0
    called_to: str | None = None

    async def __call__(self, scope: Any, receive: Source, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.gallery:
                self.gallery.remove(self.channel_name)

    async def admit(self) -> None:
        self.event_id: str = self.scope["url_route"]["kwargs"]["event_id"]
        if shown := self.option("overview"):
            await self._admit_overview(shown)
            return
        self.groups = [f"event.{self.event_id}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        if (news := await reading.run(_look, self.event_id)) is None:
            raise _no_such_event()
        await self.accept()
        await self.send_json(news)

    async def _admit_overview(self, shown: str) -> None:
        if not await reading.run(Tournament.objects.filter(id=self.event_id).exists):
            raise _no_such_event()
        self.shown = int(shown) if shown.isascii() and shown.isdigit() and len(shown) < 11 else 0
        await self.accept()
        self.gallery = join(self.event_id, self.channel_name, self.language)
        await self.overview_changed({})

    async def overview_changed(self, message: dict[str, Any]) -> None:
        if self.gallery and self.gallery.is_gone:
            await self.send_json({"type": "overview_gone"})
        edition = self.gallery and self.gallery.edition
        if not edition or self.language not in edition.states:
            return
        if (version := edition.overview.event.version) > self.shown:
            self.shown = version
            await self.send_json({"type": "overview", "seq": version, **self._own_copy(edition)})

    def _own_copy(self, edition: Edition) -> dict[str, Any]:
        shared, event = edition.overview, edition.overview.event
        viewer = self.user_id if self.caller and self.caller.may_read else None
        entry = shared.entries_by_user.get(viewer) if viewer else None
        table = shared.tables.get(entry.pk) if entry else None
        if table and event.is_online and table.is_being_laid and not event.is_over:
            return {}
        # Where players start their own deals, nothing takes them to a table.
        is_called = table and not event.is_over and event.kind.why_no_deal()
        game = table.game_to_play if table and is_called else None
        is_leaving, self.called_to = game not in (None, self.called_to), game
        copy: dict[str, Any] = {
            "own": shared.key_for(entry, table),
            "game": game,
            "viewers": len(self.gallery.viewers) if self.gallery else 0,
        }
        parts = {"state": edition.states[self.language]}
        if game and is_leaving:
            copy["wait_ms"] = max(0, shared.turns.get(game, 0) - now_ms())
        else:
            parts |= shared.parts_for(entry, table)
        return copy | {"parts": parts, "age_ms": int(1000 * (time.monotonic() - edition.made_at))}

    async def event_changed(self, message: dict[str, Any]) -> None:
        await self.send_json(message["news"])

    async def hear_ping(self, seq: int) -> None:
        if self.gallery:
            return
        with suppress(db.Error):
            if (news := await reading.run(_look, self.event_id)) and seq < news["seq"]:
                await self.send_json(news)


def _no_such_event() -> HandshakeError:
    return HandshakeError(404, "not_found", _("There is no such tournament."))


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
