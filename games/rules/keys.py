"""The keys that a ruleset may have, and the values that each one takes."""

from dataclasses import dataclass
from functools import cache
from typing import Final

from games.rules.cards import PROPERTIES
from games.sentences import faults
from games.sentences.formats import excerpt
from games.sentences.language import gettext_noop

PLAYS: Final = ("race", "puzzle", "memory")
FACE_UP: Final = ("race", "puzzle")
RACE: Final = ("race",)
PUZZLE: Final = ("puzzle",)
MEMORY: Final = ("memory",)


@dataclass(frozen=True, kw_only=True)
class Key:
    # These, and the labels of choices, are English. Pass them to `gettext` to show them.
    label: str
    help: str = ""
    plays: tuple[str, ...] = PLAYS
    optional: bool = False
    # Release 0.1.0 refuses a key that it does not know, so these are left out at their default.
    written_only_if_used: bool = False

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
        return faults.not_in_range(least=self.least, most=self.most)

    def schema(self) -> dict[str, object]:
        kind = ["integer", "null"] if self.optional else "integer"
        return {"type": kind, "minimum": self.least, "maximum": self.most}


@dataclass(frozen=True, kw_only=True)
class Choice(Key):
    choices: dict[str, str]

    def fault(self, value: object) -> str | None:
        if isinstance(value, str) and value in self.choices:
            return None
        return faults.not_a_choice(choices=list(self.choices))

    def schema(self) -> dict[str, object]:
        return {"enum": list(self.choices)}


@dataclass(frozen=True, kw_only=True)
class Switch(Key):
    def fault(self, value: object) -> str | None:
        return None if isinstance(value, bool) else faults.not_a_switch()

    def schema(self) -> dict[str, object]:
        return {"type": "boolean"}


@dataclass(frozen=True, kw_only=True)
class PackTable(Key):
    def fault(self, value: object) -> str | None:
        if not isinstance(value, dict):
            return faults.not_a_pack()
        for name, values in value.items():
            if name in (*KEYS, "name", "description"):
                return faults.key_inside_pack(key=name)
            if name not in PROPERTIES:
                return faults.no_such_property(typed=excerpt(name), known=list(PROPERTIES))
            known = PROPERTIES[name]
            if not isinstance(values, list) or not values:
                return faults.no_values(name=name, known=known)
            for entry in values:
                if entry not in known:
                    return faults.no_such_value(typed=excerpt(entry), name=name, known=known)
                if values.count(entry) > 1:
                    return faults.value_twice(name=name, value=entry)
        return None

    def schema(self) -> dict[str, object]:
        lists = {
            name: {"type": "array", "items": {"enum": list(values)}, "minItems": 1}
            for name, values in PROPERTIES.items()
        }
        return {"type": "object", "properties": lists}


KEYS: Final[dict[str, Key]] = {
    "play": Choice(
        label=gettext_noop("Way of playing"),
        choices={
            "race": gettext_noop("Race: sets leave the table"),
            "puzzle": gettext_noop("Puzzle: find every set"),
            "memory": gettext_noop("Memory: the cards lie face down"),
        },
    ),
    "pack": PackTable(label=gettext_noop("Pack")),
    "pack_size": Number(
        label=gettext_noop("Number of cards"),
        help=gettext_noop("The first so many of the pack. Empty for all."),
        least=3,
        most=768,
        optional=True,
    ),
    "match": Choice(
        label=gettext_noop("What makes a set"),
        choices={
            "standard": gettext_noop("Standard: all same or all different"),
            "paired": gettext_noop("Paired: two and two counts too"),
            "ultra": gettext_noop("Ultra: two pairs, one missing card"),
            "ghost": gettext_noop("Ghost: three pairs, a missing set"),
        },
    ),
    "set_size": Number(label=gettext_noop("Cards in a set"), least=3, most=6),
    "purity": Choice(
        label=gettext_noop("Sets that count"),
        choices={
            "any": gettext_noop("All (wild)"),
            "pure": gettext_noop("Pure: one property differs"),
            "impure": gettext_noop("Impure: more than one differs"),
        },
    ),
    "min_players": Number(label=gettext_noop("Fewest players"), least=1, most=100),
    "max_players": Number(label=gettext_noop("Most players"), least=1, most=100),
    "time_limit": Number(
        label=gettext_noop("Time limit"),
        help=gettext_noop("In seconds, such as 300. Empty for none."),
        least=1,
        most=26 * 3600,
        optional=True,
    ),
    "hints": Switch(label=gettext_noop("Hints"), plays=FACE_UP),
    "free_mistakes": Switch(
        label=gettext_noop("Mistakes cost nothing"),
        help=gettext_noop("No points and no time, whatever cost is set."),
        plays=FACE_UP,
        written_only_if_used=True,
    ),
    "cooperative": Switch(
        label=gettext_noop("Play as one team"),
        help=gettext_noop("Everybody works together against the clock."),
        plays=FACE_UP,
        written_only_if_used=True,
    ),
    "table": Number(label=gettext_noop("Cards on the table"), least=1, most=768, plays=FACE_UP),
    "extra": Number(label=gettext_noop("Cards added when stuck"), least=1, most=12, plays=RACE),
    "extra_cards": Choice(
        label=gettext_noop("More cards"),
        choices={
            "auto": gettext_noop("Dealt when there is no set"),
            "agreed": gettext_noop("Dealt when everybody asks"),
            "paid": gettext_noop("Bought for a point"),
        },
        plays=RACE,
    ),
    "penalty": Number(
        label=gettext_noop("Cost of a wrong claim"),
        help=gettext_noop("In points. Alone, time is added too, unless more cards are bought."),
        least=0,
        most=100,
        plays=RACE,
    ),
    "call_seconds": Number(
        label=gettext_noop("Seconds to pick after calling"),
        help=gettext_noop("0 for no calling. A call that runs out counts as a wrong claim."),
        least=0,
        most=120,
        plays=RACE,
    ),
    "chain": Number(
        label=gettext_noop("Chain"),
        help=gettext_noop("Cards to reuse from the last set."),
        least=0,
        most=5,
        plays=RACE,
    ),
    "target": Number(
        label=gettext_noop("Score that wins"),
        help=gettext_noop("Empty to play the whole deck."),
        least=1,
        most=999,
        optional=True,
        plays=RACE,
    ),
    "late_join": Switch(label=gettext_noop("Newcomers may join after the start"), plays=RACE),
    "shuffle": Switch(
        label=gettext_noop("The cards change places after each set"),
        plays=RACE,
        written_only_if_used=True,
    ),
    "face_down": Switch(
        label=gettext_noop("The cards lie face down"),
        help=gettext_noop("Each player sees only the cards that they turn up."),
        plays=RACE,
        written_only_if_used=True,
    ),
    "sets": Number(label=gettext_noop("Sets to find"), least=1, most=60, plays=PUZZLE),
    "tables": Number(
        label=gettext_noop("Tables in a row"),
        help=gettext_noop("The next one comes when every set is found."),
        least=1,
        most=20,
        plays=PUZZLE,
        written_only_if_used=True,
    ),
    "wrong_seconds": Number(
        label=gettext_noop("Cost of a wrong claim, alone"),
        help=gettext_noop("In seconds."),
        least=0,
        most=600,
        plays=PUZZLE,
    ),
    "turn_seconds": Number(
        label=gettext_noop("Seconds for each flip"),
        help=gettext_noop("No limit when alone."),
        least=1,
        most=300,
        plays=MEMORY,
    ),
    "show_seconds": Number(
        label=gettext_noop("Seconds that a miss stays up"), least=1, most=120, plays=MEMORY
    ),
    "fines": Choice(
        label=gettext_noop("Tally of fines"),
        help=gettext_noop("For parties. You decide what a fine is."),
        choices={
            "off": gettext_noop("None"),
            "success": gettext_noop("One for each set won"),
            "failure": gettext_noop("One for each miss"),
        },
        plays=MEMORY,
    ),
}


@cache
def keys_for(play: str) -> tuple[str, ...]:
    return tuple(name for name, key in KEYS.items() if play in key.plays)
