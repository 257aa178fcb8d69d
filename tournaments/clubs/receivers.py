from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from tournaments.clubs.models import Club


@receiver(signals.classrooms_requested)
def list_classrooms(user: User, **kwargs: Any) -> list[str]:
    return list(Club.objects.taught_by(user).values_list("id", flat=True))
