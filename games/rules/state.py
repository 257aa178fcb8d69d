"""What a game is at one moment. Times are milliseconds since the epoch."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.rules.cards import Card
from games.rules.ruleset import Rules
from games.rules.stakes import Stakes, stakes_of
from games.sentences.sentence import Coded


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    TABLE_FULL = "table_full"
    ANNOUNCED = "announced"
    TARGET = "target"
    TIME_UP = "time_up"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"
    STOPPED = "stopped"


class Setup(Struct, frozen=True, kw_only=True):
    """What is being played. Only `sealed` and `rated` change once the cards are dealt."""

    ruleset: str
    ruleset_name: str
    rules: Rules
    deck: tuple[Card, ...]
    house_rules: bool = False
    private: bool = False
    # Whether the host asked for a rated game, and whether `games.play.eligibility` allows it.
    rated_asked: bool = False
    rated: bool = False
    sealed: bool = False
    # The date of the challenge, or the id of the event, that the game is part of.
    daily: str = ""
    tournament: str = ""
    # Whether it repeats the deal of a past challenge.
    practice: bool = False
    # In pass and play, the user whose device it is. They move for every seat.
    keeper_id: int | None = None
    # The id of the class whose pupils play it. See `accounts.privacy`.
    classroom: str = ""
    # Whether it is a table of a lesson, and whether its pages then show no score but one's own.
    lesson: bool = False
    scores_hidden: bool = False

    @property
    def stakes(self) -> Stakes:
        return stakes_of(self)

    @property
    def is_arranged(self) -> bool:
        return self.stakes.is_arranged

    def kept_in(self, classroom: str) -> "Setup":
        """As a game of that class, if there is one: private, and never rated."""
        if not classroom:
            return self
        return replace(self, classroom=classroom, private=True, rated_asked=False)


class Person(Struct, frozen=True):
    """Who sits in a seat. Kept out of `State`, so that a name is stored in one place only."""

    user_id: int | None
    name: str
    kind: str
    # The id of a pupil's class.
    classroom: str = ""
    # Whether the account is a program's. The site's own bots have no account.
    automated: bool = False


class Plan(Struct, frozen=True, order=True, omit_defaults=True):
    """What a bot will do, and when, unless something happens first."""

    at: int
    type: str
    cards: tuple[Card, ...] = ()
    slot: int = 0


class Mind(Struct, omit_defaults=True):
    """A bot's level, what it will do next, and what it remembers. Never sent to clients."""

    level: int
    plan: Plan | None = None
    # The face-down cards that it remembers, by slot.
    seen: dict[int, Card] = {}


class Lag(Struct, frozen=True, order=True, array_like=True):
    """The round trip of one of a player's sockets."""

    ms: int
    # As much of it as the site makes up for.
    counted_ms: int
    until: int
    socket: int


class Held(Struct, kw_only=True):
    """A player's command that waits for its turn. See `games.rules.holding`."""

    seat: int
    command: dict[str, object]
    command_id: str
    may_compete: bool
    arrived_at: int
    due_at: int


class Player(Struct, omit_defaults=True):
    """How a seat is doing."""

    score: int = 0
    sets: int = 0
    wrong: int = 0
    hints: int = 0
    resigned: bool = False
    rank: int | None = None
    away_since: int | None = None
    # Whether the site seated this player, who has not yet come to the table.
    awaited: bool = False
    # Whether a move came through a token that may not compete.
    by_program: bool = False
    mind: Mind | None = None
    # Whether their account was closed before the deal, at a table that nobody can leave.
    forfeits: bool = False
    came_late: bool = False
    # When the site seated them, if that was after the deal.
    admitted_at: int | None = None
    # The seconds of rest after each set, and the end of the latest rest.
    handicap: int = 0
    rest_ends_at: int | None = None
    # The quickest first, which is the one that counts.
    lags: list[Lag] = []
    # How much of the time for their sets their commands were held.
    held_ms: int = 0

    @property
    def is_here(self) -> bool:
        """Whether a person, and not a bot, has this seat and is in the room."""
        return self.mind is None and self.away_since is None


class Pause(Struct):
    # The moment at which the game's clocks stand.
    stands_at: int
    # Who paused. None for the site, whose pause no player can end.
    seat: int | None


class State(Struct, kw_only=True, omit_defaults=True):
    """The part of a game that every way of playing has. Stored as JSON: only ever add fields."""

    changed_at: int
    # When a person last did something, which is what keeps a game from being abandoned.
    acted_at: int
    status: Status = Status.WAITING
    seq: int = 0
    # The last `seq` after which an earlier look at the game is out of date; see `Command.seen`.
    moved_seq: int = 0
    # The last `seq` at which somebody may have gained or lost the right to see a sealed game.
    access_seq: int = 0
    host: int | None = None
    players: list[Player] = []
    removed_users: list[int] = []
    starts_at: int | None = None
    started_at: int | None = None
    ended_at: int | None = None
    ending: Ending | None = None
    next_game: str | None = None
    # Why a game that was asked to be rated is not. Show `why_unrated`: the first of these is
    # English, which programs read, and is all that release 0.1.0 stored.
    unrated_reason: str | None = None
    unrated: Coded | None = None
    called_off: bool = False
    # How long after the deal those who are still awaited forfeit.
    grace_ms: int = 0
    # Which setting of the server's clock the times above were read from. See `config.common.clock`.
    clock_offset: int = 0
    # In the room of a rematch: the users with whom it starts by itself, once all are there.
    starts_with: list[int] = []
    # In a room: the handicaps of those who may yet sit down. See `handicaps.holders`.
    handicaps_kept: dict[str, int] = {}
    # Whether nothing but a handicap makes `Setup.house_rules` true.
    house_rules_by_handicap: bool = False
    pause: Pause | None = None
    # How long its past pauses took. None if it was never paused.
    paused_ms: int | None = None
    # In the order in which they are due. Never sent to clients.
    held: list[Held] = []
    # In a large round: when the deal was due, and how long after that it may wait for a player.
    deal_planned_at: int | None = None
    deal_patience_ms: int = 0

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def dealt_at(self) -> int | None:
        """When the cards were really dealt. Each pause moves `started_at` on."""
        return self.started_at and self.started_at - (self.paused_ms or 0)

    @property
    def was_seated_by_the_site(self) -> bool:
        """Such a table waits for its own players, so nobody joins, leaves or is removed."""
        return self.grace_ms > 0

    @property
    def why_unrated(self) -> str | None:
        return self.unrated.sentence() if self.unrated else self.unrated_reason

    def seats_in_play(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.resigned]
