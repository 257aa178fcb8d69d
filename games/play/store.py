"""Loads games from the database for the rules, and stores them again.

What every move does is plain SQL, which is several times faster than the ORM here. What happens
once in a game goes through the ORM.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Final

from django.db import connection
from django.http import Http404
from msgspec import json, to_builtins
from msgspec.structs import replace

from accounts.models import User
from config.common import clock
from games.bots import playing
from games.models import DELETED_NAME, Game, Seat
from games.play import publication, sql
from games.rules import engine, holding, lag
from games.rules.plays import board_for
from games.rules.ruleset import Rules
from games.rules.state import Person, Player, Setup, State
from games.rules.step import Snapshot
from games.rules.times import to_datetime

# A subquery, since PostgreSQL may turn a join into a scan of all users.
_USER: Final = """
    (SELECT {array}(u.id, u.username, u.nickname, u.is_guest, u.classroom, u.is_automated)
     FROM accounts_user u WHERE u.id = s.user_id AND NOT u.is_deleted)
"""
_SEATS_AS_JSON: Final = {
    "sqlite": f"json_group_array(json_array(s.number, s.name, json({_USER})))".format(
        array="json_array"
    ),
    "postgresql": f"json_agg(json_build_array(s.number, s.name, {_USER}))::text".format(
        array="json_build_array"
    ),
}
# The fields of a `Setup` that are stored as they are. SQLite gives booleans back as numbers.
_PLAIN: Final = ("ruleset", "ruleset_name", "keeper_id", "daily", "tournament", "classroom")
_FLAGS: Final = (
    "house_rules",
    "private",
    "rated_asked",
    "rated",
    "sealed",
    "practice",
    "lesson",
    "scores_hidden",
)
_COLUMNS: Final = ", ".join(_PLAIN + _FLAGS)
# One statement, so that a reader without the lock still sees seats and state of one moment.
_SELECT: Final = """
    SELECT id, rules, deck, state, {board},
        (SELECT {seats} FROM games_seat s WHERE s.game_id = g.id), {columns}
    FROM games_game g WHERE id IN ({ids})
"""
_LOCK: Final = "SELECT 1 FROM games_game WHERE id IN ({}) ORDER BY id FOR NO KEY UPDATE"
_SEQS: Final = "SELECT id, seq FROM games_game WHERE id IN ({})"
_DUE: Final = "SELECT id FROM games_game WHERE deadline <= %s ORDER BY deadline LIMIT %s"
_MOST_IDS: Final = 500
_RANK_SEAT: Final = "UPDATE games_seat SET score = %s, rank = %s WHERE game_id = %s AND number = %s"
_UPDATE: Final = """
    UPDATE games_game SET state = %s, board = %s, status = %s, seq = %s, deadline = %s,
        changed_at = %s
    WHERE id = %s
"""


class NoSuchGameError(Http404):
    pass


def person_of(user: User) -> Person:
    return _person(
        user.pk, user.username, user.nickname, user.is_guest, user.classroom, user.is_automated
    )


def load(game_id: str) -> Snapshot:
    try:
        return load_many([game_id])[game_id]
    except KeyError:
        raise NoSuchGameError(game_id) from None


def load_many(ids: Collection[str], *, lock: bool = False) -> dict[str, Snapshot]:
    """With `lock`, no other transaction can change these games until this one ends."""
    return games_in(sql.fetch_each(*loading(ids, lock=lock))[-1]) if ids else {}


def loading(ids: Collection[str], *, lock: bool, boards: bool = True) -> list[sql.Statement]:
    """What `load_many` runs. The rows of the last are the games."""
    vendor, places, values = connection.vendor, sql.places(ids), [list(ids)] if ids else []
    board = "board" if boards else "NULL"
    query = _SELECT.format(board=board, seats=_SEATS_AS_JSON[vendor], columns=_COLUMNS, ids=places)
    # SQLite's transactions hold its one write lock from the start.
    if lock and vendor == "postgresql":
        # Locking in the order of ids keeps two workers from a deadlock. The lock is a statement
        # of its own, since one that had waited for it would still see the seats as they were.
        return [sql.Statement(_LOCK.format(places), values), sql.Statement(query, values)]
    return [sql.Statement(query, values)]


def games_in(rows: Iterable[Any]) -> dict[str, Snapshot]:
    return {row[0]: _snapshot(*row) for row in rows}


def classroom_of(game_id: str) -> str | None:
    rows = sql.fetch("SELECT classroom FROM games_game WHERE id = %s", [game_id])
    return str(rows[0][0]) if rows else None


def viewer_ids(game_id: str) -> set[int]:
    """Those who may watch the game while it is sealed."""
    rows = sql.fetch("SELECT user_id FROM games_game_viewers WHERE game_id = %s", [game_id])
    return {user_id for (user_id,) in rows}


def current_seqs(ids: Sequence[str]) -> dict[str, int]:
    parts = (ids[first : first + _MOST_IDS] for first in range(0, len(ids), _MOST_IDS))
    return dict(row for part in parts for row in sql.fetch(_SEQS.format(sql.places(part)), part))


def due_now(most: int) -> list[str]:
    """The ids of games whose deadline has come, the earliest first."""
    now = connection.ops.adapt_datetimefield_value(clock.now())
    return [game_id for (game_id,) in sql.fetch(_DUE, [now, most])]


def insert(games: Sequence[Snapshot], *, previous: str | None = None) -> None:
    offset = clock.site_clock.read().offset
    Game.objects.bulk_create(
        Game(
            id=game.id,
            previous_id=previous,
            **_setup_columns(game.setup),
            state=to_builtins(replace(game.state, clock_offset=offset)),
            board=to_builtins(game.board),
            status=game.state.status,
            seq=game.state.seq,
            deadline=_deadline(game),
            changed_at=to_datetime(game.state.changed_at),
        )
        for game in games
    )
    Seat.objects.bulk_create(seat for game in games for seat in _seats(game))


def save(
    changes: Sequence[tuple[Snapshot, Snapshot]], *, after: Sequence[sql.Statement] = ()
) -> None:
    """Store each game of a (loaded, changed) pair, `after` other statements of the same trip."""
    adapt = connection.ops.adapt_datetimefield_value
    rows = [
        (
            json.encode(game.state).decode(),
            json.encode(game.board).decode() if game.board else None,
            game.state.status.value,
            game.state.seq,
            adapt(_deadline(game)),
            adapt(to_datetime(game.state.changed_at)),
            game.id,
        )
        for _, game in changes
    ]
    sql.run(*after, sql.Statement(_UPDATE, rows))
    for before, game in changes:
        _save_rare_changes(before, game)


def _save_rare_changes(before: Snapshot, game: Snapshot) -> None:
    columns = {} if game.setup is before.setup else _setup_columns(game.setup)
    if _is_published(game) != _is_published(before):
        columns["published_at"] = publication.next_stamp() if _is_published(game) else None
    if columns:
        Game.objects.filter(id=game.id).update(**columns)
    if game.people != before.people:
        kept = len(before.people)
        _save_seats(game, first=kept if game.people[:kept] == before.people else 0)
    if has_just_ended(before, game):
        players = enumerate(game.state.players)
        sql.run(sql.Statement(_RANK_SEAT, [(p.score, p.rank, game.id, n) for n, p in players]))


def has_just_ended(before: Snapshot, game: Snapshot) -> bool:
    """Whether this change ended the game. A room that closes before its deal does not count."""
    return game.state.is_over and not before.state.is_over and game.board is not None


def _save_seats(game: Snapshot, *, first: int) -> None:
    Seat.objects.filter(game_id=game.id, number__gte=first).delete()
    Seat.objects.bulk_create(_seats(game)[first:])


def _seats(game: Snapshot) -> list[Seat]:
    return [
        Seat(
            game_id=game.id,
            number=number,
            user_id=person.user_id,
            name=person.name if person.kind in ("local", "bot") else "",
        )
        for number, person in enumerate(game.people)
    ]


def _is_published(game: Snapshot) -> bool:
    return game.state.is_over and not game.setup.sealed


def _deadline(game: Snapshot) -> datetime | None:
    if (timer := engine.next_timer(game)) is None:
        return None
    others = (playing.next_move_at(game), holding.next_release(game), lag.next_lapse(game))
    return to_datetime(min([timer.at, *filter(None, others)]))


def _setup_columns(setup: Setup) -> dict[str, Any]:
    plain = {name: getattr(setup, name) for name in _PLAIN + _FLAGS}
    return plain | {"rules": setup.rules.to_keys(), "deck": " ".join(setup.deck)}


def _snapshot(*row: Any) -> Snapshot:
    game_id, rules, deck, state, board, seats, *others = row
    plain: dict[str, Any] = dict(zip(_PLAIN, others, strict=False))
    plain.update(zip(_FLAGS, map(bool, others[len(_PLAIN) :]), strict=True))
    setup = Setup(rules=_rules(rules), deck=tuple(deck.split()), **plain)
    read = json.decode(state, type=State)
    return Snapshot(
        id=game_id,
        setup=setup,
        people=[
            _person(*user) if user else _without_account(name, player)
            for (_, name, user), player in zip(
                sorted(json.decode(seats or "[]")), read.players, strict=True
            )
        ],
        state=read,
        board=json.decode(board, type=board_for(setup.rules)) if board else None,
    )


def _person(
    user_id: int, username: str, nickname: str, is_guest: bool, classroom: str, automated: bool
) -> Person:
    kind = "guest" if is_guest else "user"
    return Person(user_id, nickname or username, kind, classroom, bool(automated))


def _without_account(name: str, player: Player) -> Person:
    if player.mind:
        return Person(None, name, "bot")
    return Person(None, name or DELETED_NAME, "local" if name else "deleted")


@lru_cache(maxsize=256)
def _rules(stored: str) -> Rules:
    return Rules.from_keys(json.decode(stored))
