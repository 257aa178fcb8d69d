from games.daily import days, second_looks
from games.fair_play.models import Kind, Suspicion


def examine_open_days() -> None:
    Suspicion.objects.bulk_create(
        (
            Suspicion(
                kind=Kind.SECOND_LOOK,
                user=attempt.user,
                game_id=attempt.game_id,
                other=earlier.user if earlier else None,
                evidence={"time_ms": attempt.time_ms, "earlier_ms": earlier and earlier.time_ms},
            )
            for attempt, earlier in second_looks.suspected(days.today() - days.A_DAY)
        ),
        ignore_conflicts=True,
    )
