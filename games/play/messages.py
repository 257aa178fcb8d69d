"""The messages that REST and sockets share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import json

from config.common.clock import now_ms
from config.realtime.errors import BadFrameError
from games.models import COMMAND_ID_LENGTH
from games.play.disclosure import view_for
from games.rules.commands import Command, parse_command
from games.rules.step import Event, Outcome, Snapshot, Verdict


class NotACommandError(BadFrameError):
    def __init__(self, detail: str, code: str = "bad_command", *, field: str = "body") -> None:
        super().__init__(detail, code)
        self.field = field


class Result(NamedTuple):
    verdict: Verdict
    seq: int

    def message(self, command_id: str) -> dict[str, Any]:
        outcome, code, detail = self.verdict
        reason = {} if outcome is Outcome.OK else {"code": code, "detail": detail}
        return {"type": "result", "id": command_id, "outcome": outcome, "seq": self.seq, **reason}


def read_command(body: Any) -> tuple[str, Command]:
    """A command and its id. With a usable id and type there is a result, be it only a refusal."""
    if not isinstance(body, dict):
        raise NotACommandError("A command is a JSON object.")
    command_id = body.get("id")
    if not (
        isinstance(command_id, str)
        and 0 < len(command_id) <= COMMAND_ID_LENGTH
        and command_id.isprintable()
    ):
        detail = f"A command needs an id: text of 1 to {COMMAND_ID_LENGTH} printable characters."
        raise NotACommandError(detail, field="id")
    if not isinstance(body.get("type"), str) or not body["type"]:
        raise NotACommandError("A command needs a type, such as “claim”.", field="type")
    return command_id, parse_command(body)


def update_text(game: Snapshot, events: Sequence[Event] = (), *, insider: bool) -> str:
    """An update, serialised once for however many sockets, and so with no viewer in mind."""
    update = {
        "type": "update",
        "game": view_for(None, game, insider=insider),
        "events": events if insider or not game.setup.sealed else (),
        # Lets a client show the game's clocks truly when its own is wrong.
        "now_ms": now_ms(),
    }
    return json.encode(update).decode()
