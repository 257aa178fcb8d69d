"""Games between the database and the rules.

What every move does is plain SQL, which is several times faster than the ORM here. What happens
once in a game goes through the ORM.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Final

from django.db import connection
from django.http import Http404
from msgspec import json, to_builtins

from accounts.models import User
from games.models import Game, Seat
from games.rules import engine
from games.rules.plays import BOARDS
from games.rules.ruleset import Rules
from games.rules.state import Person, Setup, State
from games.rules.step import Snapshot
from games.rules.times import to_datetime

_SEATS_AS_JSON: Final = {
    "sqlite": "json_group_array(json_array({}))",
    "postgresql": "CAST(json_agg(json_build_array({})) AS text)",
}
# One statement, so that a reader without the lock still sees seats and state of one moment.
_SELECT: Final = """
    SELECT id, ruleset, ruleset_name, rules, deck, house_rules, private, rated, sealed,
        keeper_id, state, board,
        (SELECT {seats} FROM games_seat s LEFT JOIN accounts_user u ON u.id = s.user_id
         WHERE s.game_id = g.id)
    FROM games_game g WHERE id IN ({ids})
"""
_UPDATE: Final = """
    UPDATE games_game SET state = %s, board = %s, status = %s, seq = %s, deadline = %s,
        changed_at = %s
    WHERE id = %s
"""


class NoSuchGameError(Http404):
    pass


def person_of(user: User) -> Person:
    return _person(user.pk, user.username, user.nickname, user.is_guest)


def load(game_id: str) -> Snapshot:
    try:
        return load_many([game_id])[game_id]
    except KeyError:
        raise NoSuchGameError(game_id) from None


def load_many(ids: Collection[str], *, lock: bool = False) -> dict[str, Snapshot]:
    """With `lock`, the games are this transaction's until it ends."""
    if not ids:
        return {}
    places = ", ".join(["%s"] * len(ids))
    seats = _SEATS_AS_JSON[connection.vendor].format(
        "s.number, u.id, u.username, u.nickname, u.is_guest, s.name"
    )
    with connection.cursor() as cursor:
        # SQLite's transactions hold its one write lock from the start.
        if lock and connection.vendor == "postgresql":
            # In order, so that two workers never deadlock. On its own, since a statement that
            # waited for the lock would still read the seats of before.
            query = f"SELECT 1 FROM games_game WHERE id IN ({places}) ORDER BY id FOR NO KEY UPDATE"  # noqa: S608
            cursor.execute(query, list(ids))
        cursor.execute(_SELECT.format(seats=seats, ids=places), list(ids))
        return {row[0]: _snapshot(*row) for row in cursor.fetchall()}


def current_seq(game_id: str) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT seq FROM games_game WHERE id = %s", [game_id])
        row = cursor.fetchone()
    return int(row[0]) if row else None


def insert(game: Snapshot, *, previous: str | None = None) -> None:
    Game.objects.create(
        id=game.id,
        previous_id=previous,
        **_setup_columns(game.setup),
        state=to_builtins(game.state),
        status=game.state.status,
        seq=game.state.seq,
        deadline=_deadline(game),
        changed_at=to_datetime(game.state.changed_at),
    )
    _save_seats(game, first=0)


def save(changes: Sequence[tuple[Snapshot, Snapshot]], now: int) -> None:
    """Store each game of a (loaded, changed) pair."""
    if not changes:
        return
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
    with connection.cursor() as cursor:
        cursor.executemany(_UPDATE, rows)
    for before, game in changes:
        _save_rare_changes(before, game, now)


def _save_rare_changes(before: Snapshot, game: Snapshot, now: int) -> None:
    columns = {} if game.setup is before.setup else _setup_columns(game.setup)
    if _is_published(game) != _is_published(before):
        # Not the time of its end, which after an outage lies in a span that others have exported.
        columns["published_at"] = to_datetime(now) if _is_published(game) else None
    if columns:
        Game.objects.filter(id=game.id).update(**columns)
    if game.state.is_over != before.state.is_over:
        _save_seats(game, first=0)
    elif game.people != before.people:
        kept = len(before.people)
        _save_seats(game, first=kept if game.people[:kept] == before.people else 0)


def _save_seats(game: Snapshot, *, first: int) -> None:
    Seat.objects.filter(game_id=game.id, number__gte=first).delete()
    Seat.objects.bulk_create(
        Seat(
            game_id=game.id,
            number=number,
            user_id=person.user_id,
            name=person.name if person.kind == "local" else "",
            score=None if player.rank is None else player.score,
            rank=player.rank,
        )
        for number, (person, player) in enumerate(zip(game.people, game.state.players, strict=True))
        if number >= first
    )


def _is_published(game: Snapshot) -> bool:
    return game.state.is_over and not game.setup.sealed


def _deadline(game: Snapshot) -> datetime | None:
    timer = engine.next_timer(game)
    return to_datetime(timer.at) if timer else None


def _setup_columns(setup: Setup) -> dict[str, Any]:
    return {
        "ruleset": setup.ruleset,
        "ruleset_name": setup.ruleset_name,
        "rules": setup.rules.to_keys(),
        "deck": " ".join(setup.deck),
        "house_rules": setup.house_rules,
        "private": setup.private,
        "rated": setup.rated,
        "sealed": setup.sealed,
        "keeper_id": setup.keeper_id,
    }


def _snapshot(*row: Any) -> Snapshot:
    game_id, slug, name, rules, deck, house_rules, private, rated, sealed, keeper_id = row[:-3]
    state, board, seats = row[-3:]
    setup = Setup(
        ruleset=slug,
        ruleset_name=name,
        rules=_rules(rules),
        deck=tuple(deck.split()),
        house_rules=bool(house_rules),
        private=bool(private),
        rated=bool(rated),
        sealed=bool(sealed),
        keeper_id=keeper_id,
    )
    return Snapshot(
        id=game_id,
        setup=setup,
        people=[_person(*seat[1:]) for seat in sorted(json.decode(seats or "[]"))],
        state=json.decode(state, type=State),
        board=json.decode(board, type=BOARDS[setup.rules.play]) if board else None,
    )


def _person(
    user_id: int | None, username: str, nickname: str, is_guest: bool, local_name: str = ""
) -> Person:
    if user_id is None:
        return Person(None, local_name or "deleted", "local" if local_name else "deleted")
    return Person(user_id, nickname or username, "guest" if is_guest else "user")


@lru_cache(maxsize=256)
def _rules(stored: str) -> Rules:
    return Rules.from_keys(json.decode(stored))
