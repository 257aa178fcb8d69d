"""The round robin: everybody meets everybody once."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING, Final

from tournaments.formats.base import EventFormat
from tournaments.formats.by_hand import NO_ROOM_FOR_A_BYE, PairingError, rearranged
from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.messages import gettext_noop
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Round, Seat, Table, meetings, numbered, points_by_entry
from tournaments.formats.tiebreaks import DIRECT, SCORE, SONNEBORN_BERGER, figures, terms_by_entry

if TYPE_CHECKING:
    from tournaments.formats.event import Event

# Once pairing by hand has left the Berger tables, and at most this many games remain, `_PLANS`
# schedules for them are tried, and the shortest is taken.
_FEW_GAMES: Final = 120
_PLANS: Final = 20


class RoundRobin(EventFormat):
    # Translators: A format: everybody plays everybody.
    label = gettext_noop("Round robin")
    template = "tournaments/formats/round_robin.html"
    options = EventFormat.options | {"final"}
    tiebreaks = (DIRECT, SONNEBORN_BERGER, SCORE)
    closed_message = gettext_noop("A round robin takes no entries once it has begun.")

    def suggested_rounds(self, entries: int) -> int:
        return round_count(max(2, entries))

    def round_count(self, event: "Event") -> int:
        if not event.rounds:
            return event.planned_rounds
        return len(event.rounds) + rounds_left(event.rounds)

    def seat(
        self, event: "Event", fixed: Sequence[Sequence[int]], byes: Mapping[int, float]
    ) -> list[Table]:
        wishes = [*fixed, *([entry] for entry in byes)]
        groups = next_round(event.contenders(), event.rounds, wishes)
        return [_with_forfeits(table, event.active) for table in numbered(groups)]

    def score(self, seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
        points = points_by_entry(rounds)
        for entry, terms in terms_by_entry(seeds, rounds, round_robin=True).items():
            direct = sum(
                term.points
                for term in terms
                if any(points[other.entry] == points[entry] for other in term.opponents)
            )
            yield Standing(entry, points[entry], figures(terms) | {DIRECT.key: direct}, terms)


def _with_forfeits(table: Table, active: Collection[int]) -> Table:
    """Sitting out earns nothing, and whoever has withdrawn forfeits."""
    if table.bye is not None:
        return table._replace(bye=0)
    if all(entry in active for entry in table.entries):
        return table
    seats = (Seat(entry, rank=1 if entry in active else None) for entry in table.entries)
    return table._replace(seats=tuple(seats), finished=True)


def round_count(entries: int) -> int:
    return entries - 1 + entries % 2


def berger(seeds: Sequence[int], index: int) -> list[list[int]]:
    """One round of the Berger tables. With an odd field, an entry on its own sits out."""
    circle = round_count(len(seeds))
    first = index * (circle + 1) // 2
    against_last = [seeds[first % circle], *seeds[circle:]]
    others = [
        [seeds[(first + step) % circle], seeds[(first - step) % circle]]
        for step in range(1, (circle + 1) // 2)
    ]
    return [against_last[:: -1 if index % 2 else 1], *others]


def rounds_left(rounds: Sequence[Round]) -> int:
    """The fewest more rounds in which everybody could meet everybody."""
    entries, opponents = _order(rounds[0]), Counter(one for one, _ in meetings(rounds))
    to_meet = [len(entries) - 1 - opponents[entry] for entry in entries]
    games, tables = sum(to_meet) // 2, max(1, len(entries) // 2)
    return max(*to_meet, math.ceil(games / tables))


def next_round(
    entries: Sequence[int], rounds: Sequence[Round], wishes: Sequence[Sequence[int]]
) -> list[list[int]]:
    """The next round's tables, among which are the `wishes` of the organiser.

    Any first round fits the Berger tables for some order of the entries, and later rounds follow
    that order for as long as the wishes allow.
    """
    if not rounds:
        return list(rearranged(dict(enumerate(berger(entries, 0))), wishes).values())
    order, met = _order(rounds[0]), meetings(rounds)
    if any(met[tuple(wish)] for wish in wishes):
        raise PairingError(
            gettext_noop("One of these pairs has met already. In a round robin they meet once.")
        )
    if sum(len(wish) == 1 for wish in wishes) > len(order) % 2:
        raise PairingError(NO_ROOM_FOR_A_BYE)
    count = round_count(len(order))
    schedule = (berger(order, step % count) for step in range(len(rounds), len(rounds) + count))
    unplayed = [each for each in schedule if not any(met[tuple(table)] for table in each)]
    if len(unplayed) + len(rounds) == count:
        for tables in unplayed:
            if set(map(frozenset, tables)).issuperset(map(frozenset, wishes)):
                return tables
    return _off_the_schedule(order, met, wishes)


def _off_the_schedule(
    order: Sequence[int], met: Counter[tuple[int, ...]], wishes: Sequence[Sequence[int]]
) -> list[list[int]]:
    """Pairs that have not met, chosen to leave few rounds. Whoever is left over sits out."""
    fixed = [list(wish) for wish in wishes]
    placed, wished = {entry for wish in wishes for entry in wish}, set(map(frozenset, wishes))
    games = [g for g in combinations(order, 2) if not met[g] and frozenset(g) not in wished]

    def plan(attempt: int) -> list[list[tuple[int, int]]]:
        generator = Random(attempt)  # noqa: S311
        planned = [_fullest_round([g for g in games if placed.isdisjoint(g)], generator)]
        left = set(games).difference(planned[0])
        while 0 < len(left) <= _FEW_GAMES:
            planned.append(_fullest_round(sorted(left), generator))
            left.difference_update(planned[-1])
        return planned

    plans = map(plan, range(_PLANS if len(games) <= _FEW_GAMES else 1))
    tables = [*fixed, *map(list, min(plans, key=len)[0])]
    if all(len(table) == 1 for table in tables):
        raise PairingError(gettext_noop("With that bye, this round would have no game."))
    seated = {entry for table in tables for entry in table}
    return tables + [[entry] for entry in order if entry not in seated]


def _fullest_round(games: Sequence[tuple[int, int]], generator: Random) -> list[tuple[int, int]]:
    """As many of these games as fit in one round, first for those who have the most to play."""
    to_play = Counter(entry for game in games for entry in game)
    entries = list(to_play)
    index = {entry: at for at, entry in enumerate(entries)}
    costs = (
        (index[a], index[b], generator.randrange(10) - 1000 * (to_play[a] + to_play[b]))
        for a, b in games
    )
    chosen = {frozenset(entries[at] for at in pair) for pair in cheapest_pairs(len(entries), costs)}
    return [game for game in games if frozenset(game) in chosen]


def _order(first: Round) -> list[int]:
    """The order of entries for which `berger` gives this first round."""
    tables = sorted((table.entries for table in first), key=len)
    (one, *last), *pairs = tables
    return [one, *(pair[0] for pair in pairs), *(pair[1] for pair in reversed(pairs)), *last]
