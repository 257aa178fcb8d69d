"""The rules in force for one game: every key of a ruleset, with its default filled in."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct

from games.rules.cards import CLASSIC_PACK, Card, Pack, cards_of, pack_from_names, pack_to_names
from games.rules.keys import keys_for


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    play: str = "race"
    pack: Pack = CLASSIC_PACK
    pack_size: int = 81
    match: str = "standard"
    set_size: int = 3
    min_players: int = 1
    max_players: int = 100
    time_limit: int | None = None
    table: int = 12
    extra: int = 3
    extra_cards: str = "auto"
    penalty: int = 1
    call_seconds: int = 0
    target: int | None = None

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any]) -> Self:
        """Trusts its input, so a stored game opens even if the validator has grown stricter."""
        values = {name: value for name, value in keys.items() if value is not None}
        pack = values["pack"] = pack_from_names(values.get("pack", {}))
        values.setdefault("pack_size", len(cards_of(pack)))
        values.setdefault("extra", values.get("set_size", 3))
        return cls(**values)

    def to_keys(self) -> dict[str, Any]:
        keys = {name: getattr(self, name) for name in keys_for(self.play)}
        return keys | {"pack": pack_to_names(self.pack)}

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_of(self.pack)[: self.pack_size]
