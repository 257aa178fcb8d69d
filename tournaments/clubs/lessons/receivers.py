from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from accounts.social.notices import Notice, notices_requested
from games.models import Game
from tournaments.clubs.models import Lesson, LessonTable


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


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    if not user.is_pupil:
        return {}
    tables = LessonTable.objects.filter(game__seats__user=user).order_by("lesson", "round")
    last = Lesson.objects.filter(club=user.classroom).order_by("id").last() or Lesson()
    about = {
        "tables": list(
            tables.values("lesson", "round", "number", "game", began=F("lesson__started_at"))
        ),
        "chosen_by_the_teacher": {
            "table": last.table_numbers.get(str(user.pk)),
            "handicap": last.handicaps.get(str(user.pk)),
        },
    }
    return {"lessons.json": json_file(about)}


@receiver(signals.deletion_starting)
def forget_choices_by_hand(user: User, **kwargs: Any) -> None:
    if not user.is_pupil:
        return
    with transaction.atomic():
        lessons = Lesson.objects.filter(club=user.classroom).select_for_update(no_key=True)
        if last := lessons.order_by("id").last():
            last.handicaps.pop(str(user.pk), None)
            last.table_numbers.pop(str(user.pk), None)
            last.save(update_fields=["handicaps", "table_numbers"])
