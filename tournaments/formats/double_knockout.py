"""The double knockout: a first loss leads to the losers' side, and a second out.

Nothing is stored beyond the rounds. Everybody who is still in has a seat in each of them, so a
round also says who had withdrawn by then. Those whose side does not play have a bye worth 0.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from tournaments.formats.base import EventFormat, Settings
from tournaments.formats.by_hand import PairingError, rearranged
from tournaments.formats.double_layout import Layout, Spot
from tournaments.formats.knockout import Bracket, first_round
from tournaments.formats.messages import gettext_noop
from tournaments.formats.single_knockout import Knockout
from tournaments.formats.stages import Awaited, Holder, Place, Side, Stage
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Round, Table, table_or_bye
from tournaments.formats.tiebreaks import Kind

if TYPE_CHECKING:
    from tournaments.formats.event import Event


class DoubleBracket(Bracket):
    """Follows everybody through the rounds so far, and then on through those to come."""

    lives = 2
    layout_type: ClassVar[type[Layout]] = Layout

    def __init__(self, event: "Event") -> None:
        super().__init__(event)
        field = _seated(self.rounds[0]) if self.rounds else event.active
        seeds = [entry for entry in event.seeds if entry in field]
        self._layout = self.layout_type.for_field(len(seeds))
        self._seed = {entry: seed for seed, entry in enumerate(seeds)}
        self._stages: list[Stage] = []
        self._due: dict[Spot, list[Holder]] = defaultdict(list)
        # The steps of the timetable in which each entry lost.
        self._lost_in: dict[int, list[int]] = defaultdict(list)
        # The step in which each went out, or would if it lost from now on.
        self._lasts_until: dict[int, int] = {}
        for number, entries in first_round(seeds, 2).items():
            self._send(entries, Spot(Side.WINNERS, 1, number - 1))
        self._follow_the_timetable()

    def through(self) -> set[int]:
        return self.still_in()

    def still_in(self) -> set[int]:
        return {each for each in _seated(self.rounds[-1]) if len(self._lost_in[each]) < self.lives}

    def progress(self) -> Mapping[int, tuple[int, int]]:
        """Those who go out at the same stage are level. A withdrawal loses all that is left."""
        playing = self.still_in().intersection(self.event.active)
        ahead = playing or {max(self._lasts_until, key=self._claim_to_win)}
        return {entry: (step, entry in ahead) for entry, step in self._lasts_until.items()}

    def seat(self, wishes: Sequence[Sequence[int]]) -> list[Table]:
        stages = [stage for stage in self._stages if stage.round == len(self.rounds) + 1]
        sides = [{at.number: at.entries for at in stage.places if at.holders} for stage in stages]
        side_of = {
            entry: index
            for index, side in enumerate(sides)
            for entries in side.values()
            for entry in entries
        }
        if any(len(wish) > 1 and not _is_on_one_side(wish, side_of) for wish in wishes):
            raise PairingError(
                gettext_noop("Pair entries on the same side of the bracket, when it is its turn.")
            )
        tables = []
        for index, side in enumerate(sides):
            seating = rearranged(side, [wish for wish in wishes if side_of.get(wish[0]) == index])
            tables += [table_or_bye(number, entries) for number, entries in seating.items()]
        waiting = [entry for entry in self.event.contenders() if entry not in side_of]
        after = sum(len(stage.places) for stage in stages) + 1
        return tables + [Table.bye_for(*each, points=0) for each in enumerate(waiting, after)]

    def stages(self) -> list[Stage]:
        return [stage for stage in self._stages if stage.round or not stage.is_second_final]

    def _follow_the_timetable(self) -> None:
        number = 1
        for spots in self._layout.timetable:
            tables = self.rounds[number - 1] if number <= len(self.rounds) else ()
            self._keep_only(_seated(tables) or self.event.active)
            places = [Place(at, self._due.pop(spot, [])) for at, spot in enumerate(spots, start=1)]
            # After withdrawals a round may have only byes. Nobody is made to wait through that.
            played_in = number if any(len(place.holders) > 1 for place in places) else None
            if played_in:
                seated = {table.number: Place.of(table) for table in tables}
                places = [seated.get(place.number, place) for place in places]
                number += 1
            pairs = list(zip(spots, places, strict=True))
            for spot, place in pairs:
                self._move_on(spot, place, played_in or 0)
            for (side, stage), column in groupby(pairs, lambda pair: pair[0][:2]):
                self._stages.append(Stage(side, stage, played_in, [place for _, place in column]))

    def _keep_only(self, present: Collection[int]) -> None:
        for holders in self._due.values():
            holders[:] = [each for each in holders if isinstance(each, Awaited) or each in present]

    def _move_on(self, spot: Spot, place: Place, played_in: int) -> None:
        winners: Sequence[Holder]
        losers: Sequence[Holder]
        if len(place.holders) < 2:
            winners, losers = place.holders, []
        elif place.table and place.table.finished:
            winners, losers = self._outcome(spot, place.table)
        else:
            may_survive = any(isinstance(h, Awaited) or not self._lost_in[h] for h in place.holders)
            winner = Awaited(is_winner=True, round=played_in, table=place.number)
            winners, losers = [winner], [winner._replace(is_winner=False)] if may_survive else []
        self._send(winners, self._layout.after_a_win(spot))
        self._send(losers, self._layout.after_a_first_loss(spot))

    def _outcome(self, spot: Spot, table: Table) -> tuple[list[int], list[int]]:
        """Who takes the winner's way, and who the loser's. Whoever is out takes neither."""
        winners = [seat.entry for seat in table.seats if seat.advances]
        losers = sorted(set(table.entries).difference(winners), key=self._seed.__getitem__)
        for entry in losers:
            self._lost_in[entry].append(self._layout.step_of[spot])
        left = [entry for entry in losers if len(self._lost_in[entry]) < self.lives]
        # If neither came, both have lost, but the losers' side has room for one. The better seed
        # takes the winner's way, and its loss with it.
        return winners + left[:-1], left[-1:]

    def _send(self, holders: Iterable[Holder], spot: Spot | None) -> None:
        for holder in holders:
            if spot:
                self._due[spot].append(holder)
            if not isinstance(holder, Awaited):
                self._lasts_until[holder] = self._last_step(holder, spot)

    def _last_step(self, entry: int, spot: Spot | None) -> int:
        if spot and not self._lost_in[entry]:
            spot = self._layout.after_a_first_loss(spot)
        return self._layout.step_of[spot] if spot else len(self._layout.timetable) + 1

    def _claim_to_win(self, entry: int) -> tuple[float, ...]:
        """If the last ones go out together, whoever was unbeaten for longest wins."""
        first_loss = min(self._lost_in[entry], default=len(self._layout.timetable))
        return self._lasts_until[entry], entry in self.event.active, first_loss, -self._seed[entry]


class DoubleKnockout(Knockout):
    # Translators: A format: whoever loses twice is out. Also known as double elimination.
    label = gettext_noop("Double knockout")
    template = "tournaments/formats/double_knockout.html"
    options = EventFormat.options
    twos_message = gettext_noop("A double knockout is played in twos.")
    bracket_type = DoubleBracket
    corrects_old_scores = True

    def expected_rounds(self, settings: Settings, entries: int, planned: int) -> int:
        return len(Layout.for_field(entries).timetable)

    def score(self, seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
        """A round of waiting is a bye worth 0, but not one that was asked for."""
        for row in super().score(seeds, rounds):
            terms = [
                t._replace(kind=Kind.BYE) if t.kind is Kind.ASKED_BYE else t for t in row.terms
            ]
            yield row._replace(terms=terms)


def _seated(tables: Round) -> set[int]:
    return {entry for table in tables for entry in table.entries}


def _is_on_one_side(wish: Sequence[int], side_of: Mapping[int, int]) -> bool:
    return wish[0] in side_of and len({side_of.get(entry) for entry in wish}) == 1
