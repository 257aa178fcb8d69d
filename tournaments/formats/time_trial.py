"""The time trial: everybody plays the same deals alone, at any time before the end."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tournaments.formats.base import Settings
from tournaments.formats.messages import Refusal, gettext_noop
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Round, Seat, results
from tournaments.formats.tiebreaks import SCORE, TIME
from tournaments.formats.timed import Floor, TimedFormat


class TimeTrial(TimedFormat):
    # Translators: A format: everybody plays the same deals alone, against the clock.
    label = gettext_noop("Time trial")
    template = "tournaments/formats/time_trial.html"
    options = TimedFormat.options | {"deals"}
    # Translators: Heading over how many deals (shuffled decks) each player has finished.
    points_label = gettext_noop("Deals")
    tiebreaks = (SCORE, TIME)
    has_lasting_deals = True
    online_message = gettext_noop("The time trial format is played online.")

    def players_at_a_table(self, settings: Settings) -> tuple[int, int]:
        return 1, 1

    def why_no_deal(self) -> Refusal | None:
        return None

    def begin(self, floor: Floor) -> None:
        """Each deal is a round, which gains a table whenever somebody starts it."""
        for _ in range(floor.settings.deals):
            floor.add_round([])

    def game_title(self, event_name: str, round_number: int) -> str:
        return f"{event_name} · deal {round_number}"

    def game_seconds(self, usual: int, left_in_event: float) -> int:
        return max(1, int(min(usual, left_in_event)))

    def score(self, seeds: Sequence[int], rounds: Sequence[Round]) -> Iterable[Standing]:
        played: dict[int, list[Seat]] = defaultdict(list)
        for _, seat in results(rounds):
            played[seat.entry].append(seat)
        for entry in seeds:
            own = played[entry]
            totals: dict[str, float] = {
                SCORE.key: sum(seat.score for seat in own),
                TIME.key: sum(seat.time_ms for seat in own if seat.completed),
            }
            yield Standing(entry, sum(seat.completed for seat in own), totals)
