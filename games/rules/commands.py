"""Everything that can be asked of a game. A command's `type` is its tag."""

from collections.abc import Mapping
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import Card
from games.rules.state import Setup
from games.sentences import refusals
from games.sentences.formats import excerpt

Count = Annotated[int, Meta(ge=0, lt=2**31)]

LONGEST_REST_SECONDS: Final = 30
RestSeconds = Annotated[int, Meta(ge=0, le=LONGEST_REST_SECONDS)]


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    # The `seq` that the sender was looking at.
    seen: Count | None = None

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def fields(self) -> dict[str, Any]:
        """What a record keeps of this command, besides its type."""
        fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return {name: value for name, value in fields.items() if name not in ("type", "seen")}


# What players send.


class Join(Command, frozen=True, tag="join"):
    pass


class JoinIfRoom(Join, frozen=True):
    """A join that is refused once `most` players are seated. Only the site sends it."""

    most: int


class Admit(Command, frozen=True, tag="admit"):
    """Seats its sender under any rules, even in a pause. Only the site sends it."""


class Leave(Command, frozen=True, tag="leave"):
    pass


class Remove(Command, frozen=True, tag="remove"):
    seat: Count


class AddBot(Command, frozen=True, tag="add_bot"):
    level: Annotated[int, Meta(ge=1, le=4)]


class Handicap(Command, frozen=True, tag="handicap"):
    seat: Count
    seconds: RestSeconds


class Start(Command, frozen=True, tag="start"):
    countdown: Annotated[float, Meta(ge=0, le=600)] = 0


class Back(Command, frozen=True, tag="back"):
    """A player who was marked away is in the room again."""


class ForSeat(Command, frozen=True, kw_only=True):
    # In pass and play, whose move this is.
    seat: Count | None = None

    def fields(self) -> dict[str, Any]:
        return {name: value for name, value in super().fields().items() if name != "seat"}


class Resign(ForSeat, frozen=True, tag="resign"):
    pass


class Withdraw(Resign, frozen=True):
    """A resignation that no pause holds up. Only the site sends it, when an account goes."""


class Pause(Command, frozen=True, tag="pause"):
    pass


class Resume(Command, frozen=True, tag="resume"):
    pass


class Hold(Pause, frozen=True):
    """A pause that only `Release` ends. Only the site sends these two, with no sender."""


class Release(Resume, frozen=True):
    pass


class Stop(Command, frozen=True, tag="stop"):
    """Finishes a game as it stands, through nobody's fault. Only the site sends it."""


class Claim(Command, frozen=True, tag="claim"):
    cards: tuple[Card, ...]


class Call(Command, frozen=True, tag="call"):
    pass


class MoreCards(Command, frozen=True, tag="more_cards"):
    pass


class Hint(Command, frozen=True, tag="hint"):
    pass


class Flip(ForSeat, frozen=True, tag="flip"):
    slot: Annotated[int, Meta(gt=-(2**31), lt=2**31)]


class EndTurn(ForSeat, frozen=True, tag="end_turn"):
    pass


class Announce(ForSeat, frozen=True, tag="announce"):
    pass


PLAYER_COMMANDS: Final = {
    str(kind.__struct_config__.tag): kind
    for kind in (
        *(Join, Leave, Remove, AddBot, Start, Back, Resign),
        *(Claim, Call, MoreCards, Hint),
        *(Flip, EndTurn, Announce),
        *(Handicap, Pause, Resume),
    )
}


# What the clock sends.


class Deal(Command, frozen=True, tag="deal"):
    pass


class PassHost(Command, frozen=True, tag="pass_host"):
    pass


class Timeout(Command, frozen=True, tag="timeout"):
    pass


class TimeUp(Command, frozen=True, tag="time_up"):
    pass


class Abandon(Command, frozen=True, tag="abandon"):
    pass


# What the site sends. None of these is a move.


class Notice(Command, frozen=True):
    pass


class Away(Notice, frozen=True, tag="away"):
    """The sender's browser has gone from the room."""


class Arrive(Notice, frozen=True, tag="arrive"):
    """The sender, whom the site seated, has come to the table."""


class Forfeit(Notice, frozen=True, tag="forfeit"):
    """The sender, whose seat cannot be given up, is gone for good, and resigns at the deal."""


class CallOff(Notice, frozen=True, tag="call_off"):
    """Closes a room before its deal. After the deal it only says why the players resign."""


class Configure(Notice, frozen=True, tag="configure"):
    """The host has changed the rules, the listing or the rating. None leaves a thing alone."""

    setup: Setup | None = None
    private: bool | None = None
    rated: bool | None = None


class SetHandicaps(Notice, frozen=True, tag="set_handicaps"):
    """The host replaces all of a room's handicaps. See `games.rules.handicaps.holders`."""

    handicaps: dict[str, int]


class Seal(Notice, frozen=True, tag="seal"):
    sealed: bool


class NextGame(Notice, frozen=True, tag="next_game"):
    """The sender has opened a room to play again."""

    game_id: str


class Refresh(Notice, frozen=True, tag="refresh"):
    """Somebody's name or account has changed, so viewers need a new view."""


class ReportLag(Notice, frozen=True, tag="report_lag"):
    """The round trip of one of the sender's sockets, or None once it has closed. It is no step."""

    socket: int
    ms: int | None = None
    cap_ms: int = 0


class Invalid(Command, frozen=True, tag="invalid"):
    """Stands in for a command that could not be read, which is refused like any other."""

    code: str
    detail: str


def parse_command(body: Mapping[str, object]) -> Command:
    """Read a player's command. The server's own commands cannot come in this way."""
    kind = PLAYER_COMMANDS.get(str(body["type"]))
    if kind is None:
        reason = refusals.unknown_command(typed=excerpt(body["type"]), known=list(PLAYER_COMMANDS))
        return Invalid("unknown_command", reason)
    try:
        return msgspec.convert(body, kind)
    except msgspec.ValidationError as error:
        return Invalid("bad_command", refusals.unreadable_command(error=str(error)))
