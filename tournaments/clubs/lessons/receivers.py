from typing import Any

from django.dispatch import receiver

from accounts.social.notices import Notice, notices_requested
from games.models import Game


@receiver(notices_requested)
def call_to_tables(user_id: int | None, **kwargs: Any) -> list[Notice]:
    """A call holds for the whole game, so that a child who wanders off can find the way back."""
    games = Game.objects.filter(deadline__isnull=False, lesson=True)
    seated = games.filter(seats__user=user_id) if user_id else games
    return [
        Notice(user, f"lesson-{game_id}", "game", {"game": game_id, "lesson": lesson_id})
        for game_id, lesson_id, user in seated.values_list(
            "id", "lesson_table__lesson", "seats__user"
        )
        if user
    ]
