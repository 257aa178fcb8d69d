"""The packs that have blind spots and drills: those of the built-in races."""

from typing import NamedTuple

from games.learn.blind_spots import can_tell, pack_key
from games.learn.kinds import CLASSIC, kinds_of
from games.models import Ruleset
from games.rules.cards import cards_of
from games.rules.ruleset import Rules


class Pack(NamedTuple):
    """Some cards, and what makes a set of them. It goes by its plainest ruleset's name."""

    ruleset: Ruleset
    # With the whole pack, and every set allowed.
    rules: Rules

    @property
    def is_classic(self) -> bool:
        return self.rules == CLASSIC

    @property
    def kinds(self) -> tuple[str, ...]:
        return kinds_of(self.rules)

    def drill_for(self, kind: str) -> str:
        """The slug of the drill for one kind of set."""
        return kind if self.is_classic else f"{self.ruleset.slug}-{kind}"


def packs() -> dict[str, Pack]:
    """By `pack_key`, the classic pack first."""
    found: dict[str, Pack] = {}
    built_in = Ruleset.objects.filter(built_in=True)
    for ruleset in sorted(built_in, key=lambda each: (len(each.keys), each.slug)):
        if can_tell(rules := ruleset.rules):
            plain = Rules(
                pack=rules.pack,
                pack_size=len(cards_of(rules.pack)),
                match=rules.match,
                set_size=rules.set_size,
            )
            found.setdefault(pack_key(rules), Pack(ruleset, plain))
    in_order = sorted(found, key=lambda key: (bool(key), found[key].ruleset.position))
    return {key: found[key] for key in in_order}
