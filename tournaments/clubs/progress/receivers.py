from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.data import json_file
from accounts.models import User
from games.rules.cards import PROPERTY_NAMES
from tournaments.clubs.models import Study
from tournaments.clubs.practice.assignments import own_practice
from tournaments.clubs.progress import study


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    if not user.is_pupil:
        return {}
    study.catch_up(user.results.all(), most=user.results.count())
    studies = Study.objects.filter(result__user=user).order_by("pk")
    figures = ("week", "difficulty", "alone", "timed", "timed_ms", "squares", "wrong")
    progress = studies.values(*figures, *PROPERTY_NAMES, game=F("result__game"))
    practice = [
        {name: getattr(each.assignment, name) for name in ("task", "drill", "set_at", "due")}
        | {"done": bool(each.done)}
        for each in own_practice(user)
    ]
    return {"progress.json": json_file(list(progress)), "practice.json": json_file(practice)}
