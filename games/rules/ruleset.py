"""The rules in force for one game: every key of a ruleset, with its default filled in."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final, Self

from msgspec import Struct, json

from games.rules.cards import (
    CLASSIC_PACK,
    PROPERTIES,
    Card,
    Pack,
    cards_of,
    pack_from_names,
    pack_to_names,
)
from games.rules.keys import KEYS, keys_for

# The sizes that a set can have under each `match`. The first is the default.
SET_SIZES: Final = {"standard": (3, 4), "paired": (4,), "ultra": (4,), "ghost": (6,)}


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    play: str = "race"
    pack: Pack = CLASSIC_PACK
    pack_size: int = 81
    match: str = "standard"
    set_size: int = 3
    purity: str = "any"
    min_players: int = 1
    max_players: int = 100
    time_limit: int | None = None
    hints: bool = False
    table: int = 12
    extra: int = 3
    extra_cards: str = "auto"
    penalty: int = 1
    call_seconds: int = 0
    chain: int = 0
    target: int | None = None
    late_join: bool = False
    sets: int = 6
    wrong_seconds: int = 5
    turn_seconds: int = 30
    show_seconds: int = 3
    fines: str = "off"
    shuffle: bool = False
    face_down: bool = False
    tables: int = 1
    cooperative: bool = False
    free_mistakes: bool = False

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """Trusts its input, so a stored game opens even if the validator has grown stricter."""
        values = {name: value for name, value in keys.items() if value is not None}
        pack = values["pack"] = pack_from_names(values.get("pack", {}))
        values.setdefault("pack_size", len(cards_of(pack)))
        values.setdefault("set_size", SET_SIZES[values.get("match", "standard")][0])
        values.setdefault("extra", values["set_size"])
        return cls(**values)

    def to_keys(self) -> dict[str, Any]:
        """The keys as records, files and views have them: see `Key.written_only_if_used`."""
        keys: dict[str, Any] = json.decode(_keys_as_json(self))
        return keys

    def every_key(self) -> dict[str, Any]:
        """Each key that has a meaning for this way of playing."""
        keys = {name: getattr(self, name) for name in keys_for(self.play)}
        return keys | {"pack": pack_to_names(self.pack)}

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_of(self.pack)[: self.pack_size]

    @property
    def takes_turns(self) -> bool:
        return self.play == "memory"

    @property
    def can_share_a_device(self) -> bool:
        return self.takes_turns and self.max_players > 1

    @property
    def varied_properties(self) -> list[str]:
        """The properties that have more than one value among these cards."""
        return list(_varied_properties(self.pack, self.pack_size))

    @property
    def most_sets(self) -> int:
        """The most that one game can have, were it played past any `target`."""
        if self.play == "puzzle":
            return self.sets * self.tables
        return self.pack_size // (self.set_size - self.chain)

    @property
    def largest_table(self) -> int:
        """The most cards that may lie on the table, which bounds every search for a set."""
        if self.play == "memory" and self.set_size == 6:
            return 18
        if self.play == "puzzle":
            return 14 if self.set_size == 6 else 27
        return {3: 81, 4: 64}.get(self.set_size, 24)


_DEFAULTS: Final = Rules()


@lru_cache(maxsize=256)
def _keys_as_json(rules: Rules) -> bytes:
    """Every record has them. As JSON, so that each caller gets a copy of its own."""
    return json.encode(
        {
            name: value
            for name, value in rules.every_key().items()
            if not (KEYS[name].written_only_if_used and value == getattr(_DEFAULTS, name))
        }
    )


@lru_cache(maxsize=256)
def _varied_properties(pack: Pack, pack_size: int) -> tuple[str, ...]:
    columns = zip(*cards_of(pack)[:pack_size], strict=True)
    named = zip(PROPERTIES, columns, strict=False)
    return tuple(name for name, each in named if len(set(each)) > 1)
