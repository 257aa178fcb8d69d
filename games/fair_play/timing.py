"""Suspicions that follow from one game's times. Looking for them takes no query."""

from collections.abc import Iterator, Sequence
from statistics import fmean, pstdev
from typing import Any, Final

from games.fair_play.models import Kind, Suspicion
from games.play.moderation import too_fast
from games.rules.step import Snapshot

# From so many sets on, a spread below this share of the mean is suspicious. A person's spread is
# about half of their mean, since some sets are much harder to see than others.
EVEN_SPREADS: Final = {6: 0.08, 12: 0.15}


def note(games: Sequence[Snapshot], **kwargs: Any) -> None:
    Suspicion.objects.bulk_create([each for game in games for each in _suspicions(game)])


def are_even(times: Sequence[int]) -> bool:
    return any(
        len(times) >= fewest and pstdev(times) < spread * fmean(times)
        for fewest, spread in EVEN_SPREADS.items()
    )


def _suspicions(game: Snapshot) -> Iterator[Suspicion]:
    if game.setup.classroom:
        return
    fast = too_fast(game)
    for seat, person in enumerate(game.people):
        if person.kind != "user" or person.user_id is None:
            continue
        times = game.set_times(seat)
        # A program that says it is one is in no ranking, and may be as even as it likes.
        is_program = person.automated or game.state.players[seat].by_program
        if seat in fast or (not is_program and are_even(times)):
            yield Suspicion(
                user_id=person.user_id,
                game_id=game.id,
                kind=Kind.TOO_FAST if seat in fast else Kind.EVEN_TIMES,
                evidence={"times_ms": times, "mean_ms": round(fmean(times))},
            )
