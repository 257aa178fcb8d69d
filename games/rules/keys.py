"""The keys that a ruleset may have, and the values that each one takes."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from games.rules.cards import PROPERTIES
from games.rules.words import advice, either, quoted

PLAYS: Final = ("race", "puzzle", "memory")
FACE_UP: Final = ("race", "puzzle")
RACE: Final = ("race",)
PUZZLE: Final = ("puzzle",)
MEMORY: Final = ("memory",)


@dataclass(frozen=True, kw_only=True)
class Key:
    label: str
    help: str = ""
    plays: tuple[str, ...] = PLAYS
    optional: bool = False

    def fault(self, value: object) -> str | None:
        """What is wrong with `value`, in words, or None."""
        raise NotImplementedError

    def schema(self) -> dict[str, object]:
        """Its values in JSON Schema."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Number(Key):
    least: int
    most: int

    def fault(self, value: object) -> str | None:
        if type(value) is int and self.least <= value <= self.most:
            return None
        return f"Must be a whole number from {self.least} to {self.most}."

    def schema(self) -> dict[str, object]:
        kind = ["integer", "null"] if self.optional else "integer"
        return {"type": kind, "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True, kw_only=True)
class Choice(Key):
    choices: dict[str, str]

    def fault(self, value: object) -> str | None:
        if isinstance(value, str) and value in self.choices:
            return None
        return f"Must be {either(list(self.choices))}."

    def schema(self) -> dict[str, object]:
        return {"enum": list(self.choices)}


@dataclass(frozen=True, kw_only=True)
class Switch(Key):
    def fault(self, value: object) -> str | None:
        return None if isinstance(value, bool) else "Must be true or false."

    def schema(self) -> dict[str, object]:
        return {"type": "boolean"}


@dataclass(frozen=True, kw_only=True)
class PackTable(Key):
    def fault(self, value: object) -> str | None:
        if not isinstance(value, dict):
            return 'Must list values by property, such as color = ["red", "green", "purple"].'
        for name, values in value.items():
            if name in (*KEYS, "name", "description"):
                return f"{name} is not part of the pack. Put it beside pack, not inside."
            if name not in PROPERTIES:
                return f"{quoted(name)} is not a property. {advice(name, list(PROPERTIES))}"
            known = PROPERTIES[name]
            if not isinstance(values, list) or not values:
                return f"{name} needs a list of one or more of {either(known)}."
            for entry in values:
                if entry not in known:
                    return f"{quoted(entry)} is no {name}. {advice(entry, known)}"
                if values.count(entry) > 1:
                    return f"{name} lists {entry} twice."
        return None

    def schema(self) -> dict[str, object]:
        lists = {
            name: {"type": "array", "items": {"enum": list(values)}, "minItems": 1}
            for name, values in PROPERTIES.items()
        }
        return {"type": "object", "properties": lists}


KEYS: Final[dict[str, Key]] = {
    "play": Choice(
        label="Way of playing",
        choices={
            "race": "Race: sets leave the table",
            "puzzle": "Puzzle: find every set",
            "memory": "Memory: the cards lie face down",
        },
    ),
    "pack": PackTable(label="Pack"),
    "pack_size": Number(
        label="Number of cards",
        help="The first so many of the pack. Empty for all.",
        least=3,
        most=768,
        optional=True,
    ),
    "match": Choice(
        label="What makes a set",
        choices={
            "standard": "Standard: all same or all different",
            "paired": "Paired: two and two counts too",
            "ultra": "Ultra: two pairs, one missing card",
            "ghost": "Ghost: three pairs, a missing set",
        },
    ),
    "set_size": Number(label="Cards in a set", least=3, most=6),
    "purity": Choice(
        label="Sets that count",
        choices={
            "any": "All (wild)",
            "pure": "Pure: one property differs",
            "impure": "Impure: more than one differs",
        },
    ),
    "min_players": Number(label="Fewest players", least=1, most=100),
    "max_players": Number(label="Most players", least=1, most=100),
    "time_limit": Number(
        label="Time limit",
        help="In seconds, such as 300. Empty for none.",
        least=1,
        most=26 * 3600,
        optional=True,
    ),
    "hints": Switch(label="Hints", plays=FACE_UP),
    "table": Number(label="Cards on the table", least=1, most=768, plays=FACE_UP),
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
        label="Cost of a wrong claim",
        help="In points. Alone, time is added too, unless more cards are bought.",
        least=0,
        most=100,
        plays=RACE,
    ),
    "call_seconds": Number(
        label="Seconds to pick after calling",
        help="0 for no calling. A call that runs out counts as a wrong claim.",
        least=0,
        most=120,
        plays=RACE,
    ),
    "chain": Number(
        label="Chain", help="Cards to reuse from the last set.", least=0, most=5, plays=RACE
    ),
    "target": Number(
        label="Score that wins",
        help="Empty to play the whole deck.",
        least=1,
        most=999,
        optional=True,
        plays=RACE,
    ),
    "late_join": Switch(label="Newcomers may join after the start", plays=RACE),
    "sets": Number(label="Sets to find", least=1, most=60, plays=PUZZLE),
    "wrong_seconds": Number(
        label="Cost of a wrong claim, alone", help="In seconds.", least=0, most=600, plays=PUZZLE
    ),
    "turn_seconds": Number(
        label="Seconds for each flip", help="No limit when alone.", least=1, most=300, plays=MEMORY
    ),
    "show_seconds": Number(label="Seconds that a miss stays up", least=1, most=120, plays=MEMORY),
    "fines": Choice(
        label="Tally of fines",
        help="For parties. You decide what a fine is.",
        choices={"off": "None", "success": "One for each set won", "failure": "One for each miss"},
        plays=MEMORY,
    ),
}


@cache
def keys_for(play: str) -> tuple[str, ...]:
    return tuple(name for name, key in KEYS.items() if play in key.plays)
