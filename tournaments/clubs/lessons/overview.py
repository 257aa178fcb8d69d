"""A lesson as its teacher sees it. It only reads, in the same few queries for any size of class."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from django.db.models import Sum

from accounts.social import presence
from config.common.alphabet import alphabetical
from config.common.clock import now_ms
from games.history.models import Result
from games.play import store
from games.play.connections import Attendee, connected_now
from games.rules.memory import Memory
from games.rules.open_table import OpenTable
from games.rules.step import Snapshot
from games.sentences.players import player_name
from games.titles import game_title
from tournaments.clubs.models import Club, Lesson

STUCK_AFTER_SECONDS: Final = 90
# With the cards face down, a set takes everybody much longer.
STUCK_FACE_DOWN_AFTER_SECONDS: Final = 300
MANY_WRONG_CLAIMS: Final = 3


class Trouble(StrEnum):
    NOT_COME = "not_come"
    DISCONNECTED = "disconnected"
    MANY_WRONG = "many_wrong"
    NO_SET = "no_set"


@dataclass
class Pupil:
    user_id: int
    username: str
    name: str
    online: bool
    # In this round, and in the whole lesson.
    table: int | None = None
    sets: int = 0


@dataclass
class Seat:
    # None once the pupil has been removed.
    username: str | None
    name: str
    sets: int
    wrong: int
    handicap: int
    trouble: Trouble | None


@dataclass
class Table:
    number: int
    game: str
    title: str
    status: str
    sets: int
    # From 0 to 1.
    progress: float
    may_discuss: bool
    seats: list[Seat]


@dataclass
class Overview:
    lesson: Lesson | None
    pupils: list[Pupil]
    tables: list[Table]
    earlier_sets: int = 0

    @property
    def round_sets(self) -> int:
        return sum(table.sets for table in self.tables)

    @property
    def sets(self) -> int:
        return self.earlier_sets + self.round_sets

    @property
    def is_playing(self) -> bool:
        return any(table.status in ("starting", "playing") for table in self.tables)

    @property
    def is_paused(self) -> bool:
        return any(table.status == "paused" for table in self.tables)

    @property
    def is_running(self) -> bool:
        return self.is_playing or self.is_paused

    @property
    def here(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.online]

    @property
    def unseated(self) -> list[Pupil]:
        """Those who are here come first."""
        waiting = (pupil for pupil in self.pupils if pupil.table is None)
        return sorted(waiting, key=lambda pupil: not pupil.online)

    @property
    def latecomers(self) -> list[Pupil]:
        return [pupil for pupil in self.here if pupil.table is None]

    @property
    def first_to_discuss(self) -> int | None:
        return next((table.number for table in self.tables if table.may_discuss), None)

    def ranking(self) -> list[tuple[int, Pupil]]:
        """By sets in the whole lesson. Nobody is shown with none."""
        finders = sorted(self.pupils, key=lambda pupil: (-pupil.sets, pupil.username))
        counts = [pupil.sets for pupil in finders]
        return [(counts.index(pupil.sets) + 1, pupil) for pupil in finders if pupil.sets]


def overview_of(club: Club, lesson: Lesson | None) -> Overview:
    online = presence.online()
    rows = club.pupils.values_list("user", "user__username", "name")
    pupils = {
        user_id: Pupil(user_id, username, name, user_id in online)
        for user_id, username, name in sorted(rows, key=lambda row: alphabetical(row[2]))
    }
    if lesson is None:
        return Overview(None, list(pupils.values()), [])
    ids = dict(lesson.current_tables.values_list("number", "game"))
    games, connected = store.load_many(ids.values()), connected_now()
    numbered = {number: games[game_id] for number, game_id in ids.items() if game_id in games}
    earlier = _earlier_sets(lesson)
    for pupil in pupils.values():
        pupil.sets = earlier[pupil.user_id]
    for number, game in numbered.items():
        for person, player in zip(game.people, game.state.players, strict=True):
            if seated := pupils.get(person.user_id or 0):
                seated.table = number
                seated.sets += player.sets
    tables = [_table(number, game, pupils, connected) for number, game in numbered.items()]
    return Overview(lesson, list(pupils.values()), tables, earlier.total())


def may_discuss(game: Snapshot) -> bool:
    """Face-down cards on the projector would spoil the game that is going on."""
    rules = game.setup.rules
    is_secret = rules.takes_turns or (rules.face_down and not game.state.is_over)
    return game.board is not None and not is_secret


def _earlier_sets(lesson: Lesson) -> Counter[int]:
    earlier = lesson.tables.filter(round__lt=lesson.round)
    results = Result.objects.filter(game__lesson_table__in=earlier)
    return Counter(dict(results.values_list("user").annotate(Sum("sets"))))


def _table(
    number: int, game: Snapshot, pupils: dict[int, Pupil], connected: set[Attendee]
) -> Table:
    seats = []
    for seat, (person, player) in enumerate(zip(game.people, game.state.players, strict=True)):
        pupil = pupils.get(person.user_id or 0)
        username, name = (pupil.username, pupil.name) if pupil else (None, player_name(person.name))
        trouble = _trouble(game, seat, is_connected=(game.id, person.user_id) in connected)
        seats.append(Seat(username, name, player.sets, player.wrong, player.handicap, trouble))
    sets = sum(seat.sets for seat in seats)
    title = game_title(game.setup.ruleset, game.setup.ruleset_name, "")
    status, progress = _status(game), _progress(game, sets)
    return Table(number, game.id, title, status, sets, progress, may_discuss(game), seats)


def _status(game: Snapshot) -> str:
    if game.state.is_over:
        return "over"
    if game.board is None:
        return "starting"
    return "paused" if game.state.pause else "playing"


def _progress(game: Snapshot, sets: int) -> float:
    """Towards whichever end is nearest: the last set, the target or the time limit."""
    rules, state = game.setup.rules, game.state
    if state.is_over:
        return 1
    most = rules.sets * rules.tables if rules.play == "puzzle" else rules.pack_size / rules.set_size
    shares = [sets / most]
    if rules.target:
        shares.append(max(player.score for player in state.players) / rules.target)
    if rules.time_limit and state.started_at:
        shares.append((_clock(game) - state.started_at) / 1000 / rules.time_limit)
    return round(min(1, max(shares)), 2)


def _clock(game: Snapshot) -> int:
    return game.state.pause.stands_at if game.state.pause else now_ms()


def _trouble(game: Snapshot, seat: int, *, is_connected: bool) -> Trouble | None:
    player, rules = game.state.players[seat], game.setup.rules
    if game.board is None or game.state.is_over or player.resigned:
        return None
    if player.awaited:
        return Trouble.NOT_COME
    if not is_connected:
        return Trouble.DISCONNECTED
    # With the cards face down, a miss is only the way to look at them.
    is_face_down = rules.takes_turns or rules.face_down
    if not is_face_down and player.wrong >= max(MANY_WRONG_CLAIMS, player.sets + 1):
        return Trouble.MANY_WRONG
    patience = STUCK_FACE_DOWN_AFTER_SECONDS if is_face_down else STUCK_AFTER_SECONDS
    return Trouble.NO_SET if _clock(game) - _looking_since(game, seat) >= patience * 1000 else None


def _looking_since(game: Snapshot, seat: int) -> int:
    player, board = game.state.players[seat], game.board
    began = max(game.state.started_at or 0, player.admitted_at or 0, player.rest_ends_at or 0)
    if isinstance(board, OpenTable | Memory):
        at = board.looking_since
        for found in reversed(board.sets_won()):
            if found.seat == seat:
                return max(at, began)
            # Each set's time runs from the set before it, whoever took that.
            at -= found.took_ms
    return began
