"""The keys that a ruleset may have, and the values that each one takes."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from games.rules.cards import PROPERTIES
from games.rules.words import either, quoted

PLAYS: Final = ("race",)
RACE: Final = ("race",)


@dataclass(frozen=True, kw_only=True)
class Key:
    label: str
    help: str = ""
    plays: tuple[str, ...] = PLAYS
    optional: bool = False

    def fault(self, value: object) -> str | None:
        """What is wrong with `value`, in words, or None."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Number(Key):
    least: int
    most: int

    def fault(self, value: object) -> str | None:
        if type(value) is int and self.least <= value <= self.most:
            return None
        return f"Must be a whole number from {self.least} to {self.most}."


@dataclass(frozen=True, kw_only=True)
class Choice(Key):
    choices: dict[str, str]

    def fault(self, value: object) -> str | None:
        if isinstance(value, str) and value in self.choices:
            return None
        return f"Must be {either(list(self.choices))}."


@dataclass(frozen=True, kw_only=True)
class PackTable(Key):
    def fault(self, value: object) -> str | None:
        if not isinstance(value, dict):
            return 'Must list values by property, such as color = ["red", "green", "purple"].'
        for name, values in value.items():
            if name not in PROPERTIES:
                return f"{quoted(name)} is not a property. Use {either(list(PROPERTIES))}."
            known = PROPERTIES[name]
            if not isinstance(values, list) or not values:
                return f"{name} needs a list of one or more of {either(known)}."
            for entry in values:
                if entry not in known:
                    return f"{quoted(entry)} is no {name}. Use {either(known)}."
                if values.count(entry) > 1:
                    return f"{name} lists {entry} twice."
        return None


KEYS: Final[dict[str, Key]] = {
    "play": Choice(label="Way of playing", choices={"race": "Race"}),
    "pack": PackTable(label="Pack"),
    "pack_size": Number(label="Cards in the pack", least=3, most=768),
    "match": Choice(
        label="What makes a set", choices={"standard": "All the same or all different"}
    ),
    "set_size": Number(label="Cards in a set", least=3, most=4),
    "min_players": Number(label="Fewest players", least=1, most=100),
    "max_players": Number(label="Most players", least=1, most=100),
    "time_limit": Number(
        label="Time limit", help="In seconds; empty for none.", least=1, most=86_400, optional=True
    ),
    "table": Number(label="Cards on the table", least=3, most=81, plays=RACE),
    "extra": Number(label="Cards added when stuck", least=1, most=12, plays=RACE),
    "extra_cards": Choice(
        label="More cards",
        choices={
            "auto": "Dealt when there is no set",
            "agreed": "Dealt when everybody asks",
            "paid": "Bought for a point",
        },
        plays=RACE,
    ),
    "penalty": Number(
        label="Cost of a wrong claim", help="In points.", least=0, most=100, plays=RACE
    ),
    "call_seconds": Number(
        label="Call first, then pick",
        help="Seconds to pick; 0 for no calling.",
        least=0,
        most=120,
        plays=RACE,
    ),
    "target": Number(
        label="Score that wins",
        help="Empty to play the whole deck.",
        least=1,
        most=1000,
        optional=True,
        plays=RACE,
    ),
}


@cache
def keys_for(play: str) -> tuple[str, ...]:
    return tuple(name for name, key in KEYS.items() if play in key.plays)
