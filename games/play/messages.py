"""The messages that REST and sockets share."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec import json

from config.common.clock import now_ms
from config.realtime.errors import BadFrameError
from games.models import COMMAND_ID_LENGTH
from games.play.disclosure import view_for
from games.rules.cards import FACE_DOWN, Card
from games.rules.commands import Command, parse_command
from games.rules.step import Event, Outcome, Snapshot, Verdict
from games.sentences import refusals
from games.sentences.parts import sentence_fields, text_fields
from games.sentences.sentence import Coded, from_stored, source_of


class NotACommandError(BadFrameError):
    def __init__(self, detail: str, code: str = "bad_command", *, field: str = "body") -> None:
        super().__init__(detail, code)
        self.field = field


class _VerdictAndSeq(NamedTuple):
    verdict: Verdict
    seq: int


class Result(_VerdictAndSeq):
    """What came of a command. Programs unpack it as a pair, so `cards` is outside the tuple."""

    # What a flip has shown to its sender alone.
    cards: Sequence[Card] = ()

    def showing(self, cards: Sequence[Card]) -> "Result":
        result = Result(*self)
        result.cards = cards
        return result

    def during_a_pause(self) -> "Result":
        """For a command that is sent again: no cards, and no reason that describes them."""
        verdict = self.verdict._replace(detail=refusals.paused())
        return Result(verdict, self.seq).showing([FACE_DOWN] * len(self.cards))

    def message(self, command_id: str) -> dict[str, Any]:
        """What the sender is told, in the reader's language."""
        outcome, code, detail = self.verdict
        message = {"type": "result", "id": command_id, "outcome": outcome, "seq": self.seq}
        if self.cards:
            message["cards"] = list(self.cards)
        if outcome is Outcome.OK:
            return message
        return message | {"code": code, **text_fields(detail, "detail"), **source_of(detail)}


def read_command(body: Any) -> tuple[str, Command]:
    """The id and the command. An unknown or malformed command is returned, to be refused later."""
    if not isinstance(body, dict):
        raise NotACommandError(_("A command is a JSON object."))
    command_id = body.get("id")
    if not (
        isinstance(command_id, str)
        and 0 < len(command_id) <= COMMAND_ID_LENGTH
        and command_id.isprintable()
    ):
        detail = _("A command needs an id: text of 1 to %(most)s printable characters.")
        raise NotACommandError(detail % {"most": COMMAND_ID_LENGTH}, field="id")
    if not isinstance(body.get("type"), str) or not body["type"]:
        raise NotACommandError(_("A command needs a type, such as “claim”."), field="type")
    return command_id, parse_command(body)


def update_text(game: Snapshot, events: Sequence[Event] = (), *, insider: bool) -> str:
    """An update in the active language, serialised once for all the sockets of an audience."""
    sees_cards = insider or not game.setup.stakes.hides_cards_from_watchers
    update = {
        "type": "update",
        "game": view_for(None, game, insider=insider),
        "events": [_translated(event) for event in events] if sees_cards else (),
        # Lets a client show the game's clocks truly when its own is wrong.
        "now_ms": now_ms(),
    }
    return json.encode(update).decode()


def translate_update(text: str, sentences: Mapping[str, str]) -> str:
    """An update again in the active language. `sentences` are those of its view, as stored."""
    update = json.decode(text)
    fields = sentence_fields({name: from_stored(each) for name, each in sentences.items()})
    update["game"] |= {name: value for name, value in fields.items() if name in update["game"]}
    update["events"] = [_translated(event) for event in update["events"]]
    return json.encode(update).decode()


def _translated(event: Event) -> Event:
    if "sentence" not in event:
        return event
    return event | {"reason": Coded(event["sentence"], event["params"]).text()}
