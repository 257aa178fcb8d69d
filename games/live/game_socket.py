"""The socket of one game: commands in, results and updates out."""

from contextlib import suppress
from typing import Any, Final

from django import db

from accounts.callers import Caller
from accounts.models import Scope, User
from accounts.sockets import HandshakeError, authenticate
from config.api import read_json
from config.limits import Limit, RateLimitedError
from games import store
from games.audiences import Audience, audience_of
from games.clock import now_ms
from games.live.base import SiteConsumer
from games.live.threads import reading
from games.live.writer import writer
from games.messages import NotACommandError, Result, read_command, update_text
from games.rules.commands import Away, Command
from games.rules.state import Status
from games.rules.step import Outcome, Snapshot, Verdict
from games.write import Submission

LARGEST_FRAME: Final = 8 * 1024
# A client that sends this many frames in a row past the rate limit is not listening.
FRAMES_IGNORED_AT_MOST: Final = 1000
POLICY_VIOLATION: Final = 1008
SERVER_RESTARTING: Final = 1012


class GameConsumer(SiteConsumer):
    caller: Caller | None = None
    # None until the socket has joined a group.
    audience: Audience | None = None
    seq = 0
    is_waiting = False
    frames_past_limit = 0

    # Following the game

    async def admit(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        try:
            self.caller = await reading.run(authenticate, self.headers)
            update = await self.follow()
        except store.NoSuchGameError:
            raise HandshakeError(404, "not_found", "There is no such game.") from None
        except db.Error:
            raise HandshakeError(503, "unavailable", "The database is not answering.") from None
        await self.accept()
        await self.send(update)

    async def follow(self) -> str:
        """Join the right group first and look afterwards, so that no change falls between."""
        viewer = self.caller.user if self.caller and self.caller.may_read else None
        audience = self.audience or Audience.EVERYBODY
        while True:
            await self.join_group(audience)
            game, audience = await reading.run(_look, self.game_id, viewer)
            if audience is self.audience:
                self.seq, self.is_waiting = game.state.seq, game.state.status is Status.WAITING
                return update_text(game, insider=audience.sees_cards)

    async def join_group(self, audience: Audience | None) -> None:
        old, self.audience = self.audience, audience
        if old and old is not audience:
            await self.channel_layer.group_discard(old.group(self.game_id), self.channel_name)
        if audience:
            await self.channel_layer.group_add(audience.group(self.game_id), self.channel_name)

    async def game_update(self, message: dict[str, Any]) -> None:
        if message["audience"] != self.audience:
            # Meant for other eyes: it was on its way while the seal changed.
            await self.game_regroup(message)
        elif message["seq"] > self.seq:
            self.seq, self.is_waiting = message["seq"], message["waiting"]
            await self.send(message["text"])

    async def game_regroup(self, message: dict[str, Any]) -> None:
        await self.send(await self.follow())

    async def disconnect(self, code: int) -> None:
        await self.join_group(None)
        if self.is_waiting and self.caller and self.caller.in_browser and code != SERVER_RESTARTING:
            with suppress(db.Error):
                sender = store.person_of(self.caller.user)
                await writer.submit(Submission(self.game_id, Away(), sender))

    # Hearing the client

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.frames_past_limit > FRAMES_IGNORED_AT_MOST:
            return
        frame = bytes_data if text_data is None else text_data.encode()
        try:
            Limit.FRAMES.spend(self.caller.user.pk if self.caller else self.channel_name)
        except RateLimitedError as error:
            await self.refuse_flood(frame, error)
            return
        self.frames_past_limit = 0
        try:
            body = _read_frame(frame)
            if isinstance(body, dict) and body.get("type") == "ping":
                await self.answer_ping(body.get("seq"))
            else:
                await self.answer_command(*read_command(body))
        except NotACommandError as error:
            await self.send_error(error.code, str(error))

    async def answer_ping(self, seq: object) -> None:
        if seq is not None and type(seq) is not int:
            raise NotACommandError("A ping's seq is a whole number.")
        await self.send_json({"type": "pong", "now_ms": now_ms()})
        if seq is None:
            return
        # Asks the database, since a channel layer may lose messages.
        with suppress(db.Error):
            if seq < (await reading.run(store.current_seq, self.game_id) or 0):
                await self.send(await self.follow())

    async def answer_command(self, command_id: str, command: Command) -> None:
        if self.caller is None:
            await self.refuse(command_id, "not_authenticated", "Log in, or send a token, to play.")
        elif reason := self.caller.lacks(Scope.PLAY):
            await self.refuse(command_id, "missing_scope", reason)
        else:
            sender = store.person_of(self.caller.user)
            try:
                result = await writer.submit(Submission(self.game_id, command, sender, command_id))
            except db.OperationalError:
                detail = "The database is not answering. Send the command again."
                await self.send_error("unavailable", detail, id=command_id)
            else:
                await self.send_json(result.message(command_id))

    async def refuse_flood(self, frame: bytes | None, error: RateLimitedError) -> None:
        self.frames_past_limit += 1
        try:
            command_id, _ = read_command(_read_frame(frame))
        except NotACommandError:
            await self.send_error("rate_limited", str(error))
        else:
            await self.refuse(command_id, "rate_limited", str(error))
        if self.frames_past_limit > FRAMES_IGNORED_AT_MOST:
            await self.close(POLICY_VIOLATION, "rate_limited")

    async def refuse(self, command_id: str, code: str, detail: str) -> None:
        result = Result(Verdict(Outcome.REFUSED, code, detail), self.seq)
        await self.send_json(result.message(command_id))

    async def send_error(self, code: str, detail: str, **fields: str) -> None:
        await self.send_json({"type": "error", "code": code, "detail": detail, **fields})


def _look(game_id: str, viewer: User | None) -> tuple[Snapshot, Audience]:
    game = store.load(game_id)
    return game, audience_of(game, viewer)


def _read_frame(frame: bytes | None) -> Any:
    if frame and len(frame) > LARGEST_FRAME:
        raise NotACommandError(f"A frame may have {LARGEST_FRAME // 1024} KB at most.", "too_large")
    try:
        return read_json(frame or b"")
    except ValueError as error:
        raise NotACommandError(f"{error}.", "bad_json") from None
