"""The record's and the view's fields, from which their JSON Schemas are made.

The docstrings are for readers of the API.
"""

from datetime import date, datetime
from typing import Annotated, Any, Final, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from games.rules.commands import RestSeconds
from games.rules.keys import KEYS

Card: TypeAlias = Annotated[str, Meta(pattern=r"^[0-3]{4}[0-2]?$", examples=["1102"])]
Shown: TypeAlias = Annotated[
    str, Meta(description="A card, or `?` for one that is hidden.", examples=["1102"])
]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**40)]
Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]
PARTS: Final = "The same text, as a list for each sentence of its pieces of text and its colours."
PausedMs: TypeAlias = Annotated[
    Count, Meta(description="How long it was paused. `started_at` is so much later than the deal.")
]
Rating: TypeAlias = Annotated[int, Meta(description="Before the game, on its ruleset's ladder.")]
_LEFT_OUT: Final = ", ".join(f"`{name}`" for name, key in KEYS.items() if key.written_only_if_used)
RULES_SCHEMA: Final = {
    "description": "A ruleset's keys. Those that have no meaning for its `play` are left out, "
    f"and so are these at their defaults: {_LEFT_OUT}.",
    "properties": {name: {"description": key.label, **key.schema()} for name, key in KEYS.items()},
    "examples": [{"play": "race", "table": 12}],
}
Rules: TypeAlias = Annotated[dict[str, Any], Meta(extra_json_schema=RULES_SCHEMA)]


class Standing(Struct, kw_only=True):
    seat: Count
    user_id: int | None
    name: Annotated[str, Meta(examples=["ada"])]
    kind: Literal["user", "guest", "bot", "local", "deleted"]
    score: int
    rank: Count | None
    handicap: Annotated[RestSeconds, Meta(description="Seconds of rest after each set.")] = 0
    automated: Annotated[bool, Meta(description="The account is a program's.")] = False


class RecordedPlayer(Standing, kw_only=True):
    rating: Rating | msgspec.UnsetType = msgspec.UNSET


class Move(Struct, kw_only=True):
    """Something that changed the game after the deal. The clock's moves may have no seat."""

    number: Count
    at_ms: Annotated[Count, Meta(description="Since the deal, without pauses.")]
    seat: Count | None
    type: Literal[
        "claim", "call", "more_cards", "hint", "flip", "end_turn", "announce", "join", "resign",
        "timeout", "time_up", "abandon", "pause", "resume", "admit", "stop",
    ]  # fmt: skip
    outcome: Literal["ok", "wrong"]
    cards: list[Card] | msgspec.UnsetType = msgspec.UNSET
    slot: Count | msgspec.UnsetType = msgspec.UNSET


class Record(Struct, kw_only=True):
    """A whole game. Its rules, deck and moves replay to its outcomes, scores and ranks."""

    format: Literal[1]
    id: Annotated[str, Meta(examples=["k3Vq8xT2"])]
    ruleset: Annotated[str, Meta(examples=["classic"])]
    rules: Rules
    status: Literal["finished", "abandoned"]
    started_at: Annotated[Moment | None, Meta(description="Null if it closed before its deal.")]
    ended_at: Moment
    paused_ms: PausedMs | msgspec.UnsetType = msgspec.UNSET
    published_at: Moment
    rated: bool
    voided: bool
    house_rules: bool
    tournament: str | None
    daily: date | None
    deck: Annotated[list[Card], Meta(description="The whole pack, in dealing order.")]
    later_tables: Annotated[
        list[list[Card]], Meta(description="With `tables`: those after the first.", max_length=19)
    ] = []
    players: Annotated[list[RecordedPlayer], Meta(max_length=100)]
    moves: list[Move]


class Position(Struct, kw_only=True):
    """A claim, and the table as it lay before it. With cards face down, a last flip is a claim."""

    number: Annotated[Count, Meta(description="The move's, as in the record.")]
    seat: Count
    table: Annotated[list[Card | None], Meta(description="By slot, face up. Null is a gap.")]
    last_set: Annotated[list[Card] | None, Meta(description="In a chain.")] = None
    sets: Annotated[list[list[Card]], Meta(description="Those that could be won, up to 200.")]
    more: Annotated[bool, Meta(description="There were more than 200.")] = False
    cards: list[Card]
    outcome: Literal["ok", "wrong"]
    took_ms: Annotated[Count, Meta(description="Since the last set or the last new cards.")]


class Player(Standing, kw_only=True):
    """`turns`, `may_announce` and `fines` are in memory games only."""

    sets: int
    wrong: int
    hints: int
    resigned: bool
    away: bool
    level: Annotated[int | None, Meta(description="A bot's strength, from 1 to 4.")] = None
    rest_ends_at: Annotated[Moment | None, Meta(description="Of the latest rest.")] = None
    lag_ms: Annotated[int | None, Meta(description="The round trip, if it is measured.")] = None
    turns: int | None = None
    may_announce: bool | None = None
    fines: dict[str, int] | None = None
    flips: Annotated[int | None, Meta(description="With `face_down`: how many so far.")] = None
    flips_left: int | None = None


class FoundSet(Struct):
    seat: int
    cards: list[Shown]
    took_ms: int


class View(Struct, kw_only=True):
    """A game as every viewer sees it. The fields that are not required go by its `play`."""

    id: Annotated[str, Meta(examples=["k3Vq8xT2"])]
    ruleset: Annotated[str, Meta(examples=["classic"])]
    ruleset_name: str
    rules: Rules
    house_rules: bool
    private: bool
    rated: Annotated[
        bool, Meta(description="Before the deal: whether it will be, as things stand.")
    ]
    rated_asked: bool
    unrated_reason: str | None
    sealed: bool
    daily: date | None
    tournament: str | None
    practice: bool
    lesson: Annotated[bool, Meta(description="A teacher seated its players.")] = False
    scores_hidden: Annotated[bool, Meta(description="Show a player no score but theirs.")] = False
    arranged: Annotated[bool, Meta(description="The site chose the rules and the players.")] = False
    seats_reserved: Annotated[bool, Meta(description="Nobody else may join.")] = False
    rematch: Annotated[bool, Meta(description="Its players may play it again.")] = True
    status: Literal["waiting", "playing", "finished", "abandoned"]
    seq: Annotated[int, Meta(description="Rises with every change.")]
    host: int | None
    keeper_id: Annotated[int | None, Meta(description="In pass and play, whose device it is.")]
    starts_at: Moment | None
    started_at: Moment | None
    ends_at: Annotated[Moment | None, Meta(description="The time limit.")]
    ended_at: Moment | None
    ending: str | None
    called_off: Annotated[bool, Meta(description="Whether its tournament stopped it.")]
    next_game: str | None
    players: list[Player]
    table: Annotated[list[Shown | None], Meta(description="By slot. Null is a gap.")]
    deck_left: int
    recent_sets: list[FoundSet]
    published_at: Annotated[Moment | None, Meta(description="In the list of games.")] = None
    auto_start: Annotated[
        bool, Meta(description="This room starts once all who played the last game are in it.")
    ] = False
    may_pause: Annotated[bool, Meta(description="Nothing is at stake, so it can be paused.")] = True
    paused: bool = False
    paused_by: Annotated[int | None, Meta(description="A seat, or null for the site.")] = None
    paused_at: Annotated[Moment | None, Meta(description="Where the clocks stand.")] = None
    pause_ends_at: Annotated[Moment | None, Meta(description="The game is then abandoned.")] = None
    paused_ms: PausedMs | None = None
    hinted: list[Shown] | None = None
    penalty_ms: int | None = None
    wrong_cost: Annotated[
        dict[str, int] | None,
        Meta(description="The `points` lost and the `seconds` added for a wrong claim."),
    ] = None
    last_set: list[Shown] | None = None
    caller: int | None = None
    call_ends_at: Moment | None = None
    asked: list[int] | None = None
    found: list[list[Shown]] | None = None
    table_number: Annotated[int | None, Meta(description="In a puzzle, from 1.")] = None
    team_score: Annotated[int | None, Meta(description="With `cooperative`.")] = None
    missed: list[list[Shown]] | None = None
    turn: int | None = None
    turn_ends_at: Moment | None = None
    sets_this_turn: int | None = None
    up: list[int] | None = None
    miss: str | None = None
    miss_parts: Annotated[list[list[Any]] | None, Meta(description=PARTS)] = None
    announcements: list[dict[str, int]] | None = None


def record_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(Record),
    }
