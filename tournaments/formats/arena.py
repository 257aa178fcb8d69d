"""The arena: whoever is free plays a neighbour in the standings, and runs of wins count double."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Final

from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.messages import Refusal, gettext_noop
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Round, Table, exact, results
from tournaments.formats.timed import Floor, TimedFormat

RUN_TO_DOUBLE: Final = 2
# Two who have just met wait this long for somebody else to come free.
REMATCH_AFTER_SECONDS: Final = 30
PAIR_EVERY: Final = timedelta(seconds=2)
# Time to see the result and to pause, before the next game.
BREATHER_SECONDS: Final = 4
LAST_PAIRING_BEFORE_THE_END: Final = timedelta(seconds=10)
_NEIGHBOURS: Final = 8
_REMATCH: Final = 10**9


class Arena(TimedFormat):
    # Translators: A format: for a fixed time, players get a new opponent after each game.
    label = gettext_noop("Arena")
    template = "tournaments/formats/arena.html"
    options = TimedFormat.options | {"grace_seconds", "rated"}
    online_message = gettext_noop("The arena format is played online.")
    act_every = PAIR_EVERY

    def why_no_pause(self) -> Refusal | None:
        return None

    def act(self, floor: Floor) -> None:
        """The tables that are paired at one moment are stored as a round."""
        if floor.time_left() < LAST_PAIRING_BEFORE_THE_END:
            return
        ready = {
            entry: REMATCH_AFTER_SECONDS if seconds is None else seconds
            for entry, seconds in floor.waiting().items()
            if seconds is None or seconds >= BREATHER_SECONDS
        }
        if len(ready) < 2:
            return
        state, willing = floor.state(), floor.willing()
        standing = [row.entry for row in state.standings() if row.entry in willing]
        if pairs := pair(standing, ready, state.rounds):
            floor.add_round([Table.of(number, each) for number, each in enumerate(pairs, 1)])

    def settle(self, floor: Floor) -> bool:
        floor.pause_absentees()
        floor.finish_rounds()
        # After an outage, a game may have run out of time before the end and not be recorded yet.
        return floor.time_left() <= timedelta(0) and not floor.has_game_due_by_the_end()

    def game_title(self, event_name: str, round_number: int) -> str:
        return event_name

    def counts_game(self, ended_at: datetime, event_ends_at: datetime) -> bool:
        return ended_at <= event_ends_at

    def score(self, seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
        games, runs = scores(rounds)
        for entry in seeds:
            own, doubles = games[entry], runs[entry] >= RUN_TO_DOUBLE
            yield Standing(entry, exact(sum(own)), {}, games=own, on_a_run=doubles)


def scores(rounds: Sequence[Round]) -> tuple[dict[int, list[float]], dict[int, int]]:
    """Each entry's points game by game, and the run of wins that it is on."""
    points: dict[int, list[float]] = defaultdict(list)
    runs: dict[int, int] = defaultdict(int)
    for table, seat in results(rounds):
        earned = table.points(seat)
        points[seat.entry].append(earned * (2 if runs[seat.entry] >= RUN_TO_DOUBLE else 1))
        runs[seat.entry] = runs[seat.entry] + 1 if earned == 1 else 0
    return points, runs


def pair(
    standing: Sequence[int], waited: Mapping[int, float], rounds: Sequence[Round]
) -> list[list[int]]:
    """Pairs the free entries with their neighbours in the standings.

    `standing` lists all who want to play, the best first. `waited` has those who are free, with
    the seconds since their last game.
    """
    last = {seat.entry: set(table.entries) for table, seat in results(rounds)}
    free = [(place, entry) for place, entry in enumerate(standing) if entry in waited]
    costs = []
    for one, (place, entry) in enumerate(free):
        for other, (below, rival) in enumerate(free[one + 1 : one + 1 + _NEIGHBOURS], one + 1):
            again = rival in last.get(entry, ()) or entry in last.get(rival, ())
            wait = round(waited[entry] + waited[rival])
            if not again or len(standing) == 2 or wait >= 2 * REMATCH_AFTER_SECONDS:
                # Whoever is left over is the one who has waited least.
                costs.append((one, other, again * _REMATCH + (below - place) ** 2 - 100 * wait))
    return [[free[index][1] for index in each] for each in cheapest_pairs(len(free), costs)]
