"""The socket of one game: commands in, results and updates out."""

import asyncio
import math
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from django import db
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.chat.consumers import ChatConsumer
from accounts.models import Scope, User
from config.realtime.errors import HandshakeError
from config.realtime.threads import reading
from games.play import catching_up, store
from games.play.audiences import Audience, audience_of, racers_of, text_in
from games.play.chat import GameChat
from games.play.connections import connections
from games.play.lag_reports import LagReporter
from games.play.messages import Result, read_command, update_text
from games.play.write import Submission, Waiting
from games.play.writer import writer
from games.rules.commands import Arrive, Away, ReportLag
from games.rules.state import Status
from games.rules.step import Outcome, Snapshot, Verdict
from games.sentences import refusals


class GameConsumer(ChatConsumer):
    place_class = GameChat

    # None while the socket is in no group.
    audience: Audience | None = None
    game_id = ""
    seq = 0
    # The `seq` at which the audience was last decided.
    admitted_seq = 0
    is_waiting = False
    is_awaited = False
    # Whether its user's lag matters to the game.
    is_racing = False
    # See `connections.Follower`.
    player_id: int | None = None
    pinged_at = math.inf
    wants_connections = False
    lost: list[int] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lag_reporter = LagReporter()
        # One for each held command, so that the socket goes on while they wait.
        self._answering: set[asyncio.Task[None]] = set()

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        finally:
            # The commands are stored, so the sweeper carries them out.
            for task in self._answering:
                task.cancel()
            catching_up.forget(self.game_id, self)
            connections.forget(self.game_id, self)
            await self.join_group(None)

    # Following the game

    async def admit(self) -> None:
        self.game_id = self.scope["url_route"]["kwargs"]["game_id"]
        try:
            update = await self.follow()
        except store.NoSuchGameError:
            raise HandshakeError(404, "not_found", _("There is no such game.")) from None
        await self.accept()
        await self.send(update)
        catching_up.watch(self.game_id, self)
        self.wants_connections = self.option("connections") == "1"
        connections.watch(self.game_id, self)
        if self.is_awaited and self.caller:
            with suppress(db.Error):
                await writer.submit(Submission.by(self.caller, self.game_id, Arrive()))

    async def follow(self) -> str:
        """Join this viewer's group and return the game as an update.

        The game is loaded after joining, so that no change falls between the two.
        """
        viewer = self.caller.user if self.caller and self.caller.may_read else None
        audience = self.audience or Audience.EVERYBODY
        while True:
            await self.join_group(audience)
            game, audience, update = await reading.run(_look, self.game_id, viewer, self.language)
            if audience is self.audience:
                self.seq = self.admitted_seq = game.state.seq
                self.is_waiting = game.state.status is Status.WAITING
                seat = game.seat_of(viewer.pk if viewer else None)
                self.is_awaited = seat is not None and game.state.players[seat].awaited
                is_playing_here = seat is not None and self.caller and self.caller.in_browser
                self.player_id = self.user_id if is_playing_here else None
                await self._note_racers(racers_of(game))
                return update

    async def join_group(self, audience: Audience | None) -> None:
        old, self.audience = self.audience, audience
        if old and old is not audience:
            await self.channel_layer.group_discard(old.group(self.game_id), self.channel_name)
        if audience:
            await self.channel_layer.group_add(audience.group(self.game_id), self.channel_name)

    async def game_update(self, message: dict[str, Any]) -> None:
        if message["seq"] <= self.seq:
            return
        if message["audience"] != self.audience or message["access_seq"] > self.admitted_seq:
            # Who may see the cards has changed since this socket joined, so decide that again.
            await self.catch_up(message)
        else:
            self.seq, self.is_waiting = message["seq"], message["waiting"]
            await self.send(text_in(self.language, message))
            await self._note_racers(message.get("racers", []))

    async def catch_up(self, message: dict[str, Any]) -> None:
        # If the database is away, `catching_up` asks again.
        with suppress(db.Error):
            if message["seq"] > self.seq:
                await self.send(await self.follow())

    async def connections_changed(self, message: dict[str, Any]) -> None:
        self.lost = message["lost"]
        await self.send_json({"type": "connections", "lost": self.lost})

    async def disconnect(self, code: int) -> None:
        await self._report_lag(self._lag_reporter.withdrawal())
        if self.is_waiting and self.caller and self.caller.in_browser:
            with suppress(db.Error):
                await writer.submit(Submission.by(self.caller, self.game_id, Away()))

    # Lag

    async def hear_echo(self) -> None:
        if self.is_racing and self.caller and not self.caller.lacks(Scope.PLAY):
            now = time.monotonic()
            await self._report_lag(self._lag_reporter.report(self.round_trips.usual_ms(now), now))

    async def lag_changed(self, message: dict[str, Any]) -> None:
        if self.option("lag") == "1":
            await self.send_json({"type": "lag", "lag_ms": message["lag_ms"]})

    async def _note_racers(self, user_ids: list[int]) -> None:
        if self.is_racing != (self.user_id in user_ids):
            self.is_racing = not self.is_racing
            if self.is_racing:
                # It may have been measured while it only watched, or had the room to itself.
                self._lag_reporter.forget()
                await self.hear_echo()

    async def _report_lag(self, report: ReportLag | None) -> None:
        if report and self.caller:
            try:
                await writer.submit(Submission.by(self.caller, self.game_id, report))
            except (db.Error, store.NoSuchGameError):
                self._lag_reporter.forget()

    # Hearing the client

    async def hear_ping(self, seq: int) -> None:
        self.pinged_at = time.monotonic()
        with suppress(db.Error):
            if seq < self.seq:
                await self.send(await self.follow())

    async def hear(self, body: Any) -> None:
        command_id, command = read_command(body)
        if self.caller is None:
            await self.refuse(command_id, "not_authenticated", refusals.login_needed())
            return
        if reason := self.caller.lacks(Scope.PLAY):
            await self.refuse(command_id, "missing_scope", reason)
            return
        submission = Submission.by(self.caller, self.game_id, command, command_id)
        await self._answer(command_id, writer.offer(submission))

    async def _answer(self, command_id: str, writing: Awaitable[Result | Waiting]) -> None:
        try:
            result = await writing
        except db.OperationalError:
            detail = _("The database is not answering. Send the command again.")
            await self.send_error("unavailable", detail, id=command_id)
        except Exception:
            # The write path has logged it.
            await self.refuse(command_id, "server_error", refusals.server_failed())
        else:
            if isinstance(result, Waiting):
                task = asyncio.create_task(self._answer_later(command_id, result))
                self._answering.add(task)
                task.add_done_callback(self._answering.discard)
            else:
                await self.send_json(result.message(command_id))

    async def _answer_later(self, command_id: str, waiting: Waiting) -> None:
        # The client may have just gone.
        with suppress(OSError):
            await self._answer(command_id, writer.result_of(waiting))

    async def refuse_flood(self, body: Any, detail: str) -> None:
        await self.refuse(read_command(body)[0], "rate_limited", detail)

    async def refuse(self, command_id: str, code: str, detail: str) -> None:
        result = Result(Verdict(Outcome.REFUSED, code, detail), self.seq)
        await self.send_json(result.message(command_id))


def _look(game_id: str, viewer: User | None, language: str) -> tuple[Snapshot, Audience, str]:
    game = store.load(game_id)
    audience = audience_of(game, viewer)
    with translation.override(language):
        return game, audience, update_text(game, insider=audience.sees_cards)
