"""Published games as records, one at a time or as a stream of any length."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain, islice, starmap
from typing import Any, Final

from django.db.models import QuerySet
from msgspec import json
from msgspec.structs import replace

from accounts.models import User
from config.common.paging import after
from config.common.spreadsheets import csv_chunks
from config.common.turns import in_turns
from games.models import Game
from games.play import sql, store
from games.play.disclosure import rulesets_shown
from games.records.anonymity import Disguise
from games.records.position_rows import HEADER, position_rows
from games.records.ratings_then import ratings_before
from games.records.stored_moves import moves_of as moves_of
from games.records.stored_moves import unread_moves
from games.rules.record import Record, make_record
from games.rules.step import Snapshot
from games.rules.times import to_ms

# Small, since live games wait for the interpreter while a batch is made.
AT_ONCE: Final = 100
POSITIONS_AT_ONCE: Final = 100
ORDER: Final = ("published_at", "id")

_GAME_COLUMNS: Final = """
    ruleset status started_at ended_at published_at rated voided house_rules tournament daily
""".split()
_PLAYER_COLUMNS: Final = "seat user_id name kind score rank".split()
_FIGURES: Final = "sets wrong hints set_ms rating automated".split()

Published = tuple[str, Any, bool]
Recorded = tuple[Snapshot, Record]


def record_of(game: Game, viewer: User | None = None) -> Record | None:
    """The game's record, or None until the game is published, since a record shows the deck."""
    if game.published_at is None:
        return None
    recorded = _recorded([(game.id, game.published_at, game.voided)], viewer)
    return next((record for _, record in recorded), None)


def later_than(games: QuerySet[Game], published_at: datetime, game_id: str) -> QuerySet[Game]:
    return games.filter(after(ORDER, [published_at, game_id]))


def as_ndjson(
    games: QuerySet[Game], viewer: User | None = None, *, anonymous: bool = False
) -> Iterator[bytes]:
    encoder = json.Encoder()
    for batch in _read(games, viewer, anonymous=anonymous):
        yield encoder.encode_lines(record for _, record in batch)


def as_csv(
    games: QuerySet[Game], viewer: User | None = None, *, anonymous: bool = False
) -> Iterator[bytes]:
    """A row for each player of each game."""
    header = ["game", *_GAME_COLUMNS, *_PLAYER_COLUMNS, *_FIGURES]
    batches = _read(games, viewer, anonymous=anonymous, with_moves=False)
    return csv_chunks(header, (chain.from_iterable(starmap(_rows, each)) for each in batches))


def as_positions(
    games: QuerySet[Game], viewer: User | None = None, *, anonymous: bool = False
) -> Iterator[bytes]:
    """A row for each claim of each game."""
    recorded = chain.from_iterable(_read(games, viewer, anonymous=anonymous))
    rows = (row for _, record in recorded for row in position_rows(record))
    return csv_chunks(HEADER, iter(lambda: list(islice(rows, POSITIONS_AT_ONCE)), []))


# By name: what writes it, its content type, and its file's name.
FORMATS: Final = {
    "ndjson": (as_ndjson, "application/x-ndjson", "games.ndjson"),
    "csv": (as_csv, "text/csv; charset=utf-8", "games.csv"),
    "positions": (as_positions, "text/csv; charset=utf-8", "positions.csv"),
}


def _read(
    games: QuerySet[Game], viewer: User | None, *, anonymous: bool, with_moves: bool = True
) -> Iterator[Iterator[Recorded]]:
    """In batches. A record is made as it is read, and is gone before the next, which is quicker."""
    disguise = Disguise()
    for batch in _batches(games):
        recorded = _recorded(batch, viewer, with_moves=with_moves)
        yield ((game, disguise(record) if anonymous else record) for game, record in recorded)


def _batches(games: QuerySet[Game]) -> Iterator[list[Published]]:
    """The published games in batches, oldest first. No cursor or transaction stays open."""
    rest = published = games.filter(published_at__isnull=False).order_by(*ORDER)
    while batch := list(rest.values_list("id", "published_at", "voided")[:AT_ONCE]):
        yield batch
        rest = published.filter(after(ORDER, [batch[-1][1], batch[-1][0]]))


def _loaded(
    batch: Sequence[Published], viewer: User | None, *, boards: bool
) -> list[tuple[Snapshot, int, bool]]:
    """The games, each with its ruleset named as this viewer may know it."""
    [query] = store.loading([game_id for game_id, *_ in batch], lock=False, boards=boards)
    games = store.games_in(in_turns(sql.fetch_each(query)[0]))
    for game_id, ruleset in rulesets_shown(list(games.values()), viewer).items():
        games[game_id].setup = replace(games[game_id].setup, ruleset=ruleset)
    return [(games[each], to_ms(at), voided) for each, at, voided in batch if each in games]


def _recorded(
    batch: Sequence[Published], viewer: User | None, *, with_moves: bool = True
) -> Iterator[Recorded]:
    # A record needs no board. What does without the moves takes its figures from there.
    loaded = _loaded(batch, viewer, boards=not with_moves)
    moves = unread_moves([game.id for game, *_ in loaded]) if with_moves else {}
    ratings = ratings_before([game for game, *_ in loaded])
    for game, at, voided in in_turns(loaded):
        record = make_record(game, moves.get(game.id, ()), at, voided=voided)
        for player in record["players"]:
            if (rating := ratings.get((game.id, player["user_id"]))) is not None:
                player["rating"] = rating
        yield game, record


def _rows(game: Snapshot, record: Record) -> Iterator[list[object]]:
    shared = [record["id"], *(record[name] for name in _GAME_COLUMNS)]
    for standing, player in zip(record["players"], game.state.players, strict=True):
        times = game.set_times(standing["seat"])
        figures = [
            player.sets,
            player.wrong,
            player.hints,
            sum(times) // len(times) if times else None,
            standing.get("rating"),
            standing.get("automated", False),
        ]
        yield [*shared, *(standing[name] for name in _PLAYER_COLUMNS), *figures]
