"""Takes names, ids and times of day out of the records of one export."""

import secrets
from datetime import datetime
from hashlib import blake2b
from typing import Any, Final

from games.built_in import built_in_slugs
from games.rules.record import Record
from games.rules.times import iso, to_ms

_DAY_MS: Final = 24 * 3_600_000
# At most 15 digits, which is all that a spreadsheet keeps of a number.
_NUMBER_BYTES: Final = 6


class Disguise:
    """Numbers are hashes under a key that ends with the export, so no table of them grows."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes()

    def __call__(self, record: Record) -> Record:
        slug, event = record["ruleset"], record["tournament"]
        return record | {
            "id": f"game-{self._number('game', record['id'])}",
            "ruleset": slug
            if slug in built_in_slugs()
            else f"custom-{self._number('rules', slug)}",
            "tournament": event and f"event-{self._number('event', event)}",
            "players": [self._player(record["id"], each) for each in record["players"]],
            **_from_midnight(record),
        }

    def _player(self, game_id: str, player: dict[str, Any]) -> dict[str, Any]:
        # Without an account, nothing says that two seats are one person's.
        who = player["user_id"] or f"{game_id} {player['seat']}"
        return player | {"user_id": None, "name": f"Player {self._number('player', who)}"}

    def _number(self, kind: str, value: object) -> int:
        hashed = blake2b(f"{kind} {value}".encode(), key=self._key, digest_size=_NUMBER_BYTES)
        return int.from_bytes(hashed.digest())


def _from_midnight(record: Record) -> dict[str, str | None]:
    """The game keeps its day and its length, without which it would not replay."""
    started_at, ended_at = (
        to_ms(datetime.fromisoformat(record[name] or record["ended_at"]))
        for name in ("started_at", "ended_at")
    )
    earlier_by = started_at % _DAY_MS
    return {
        "started_at": record["started_at"] and iso(started_at - earlier_by),
        "ended_at": iso(ended_at - earlier_by),
        "published_at": iso(ended_at - earlier_by),
    }
