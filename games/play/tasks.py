from datetime import timedelta
from typing import Any, Final

from celery import shared_task
from celery.signals import worker_init
from django.utils import timezone

from config.common import clock
from games.models import Game
from games.rules.state import Status

UNUSED_ROOMS_KEPT_FOR: Final = timedelta(days=30)
ROOMS_AT_ONCE: Final = 200


@shared_task(name="games.tasks.clear_unused_rooms")
def clear_unused_rooms() -> None:
    """Delete old rooms that closed before their deal, so that their guests can be deleted too."""
    old = timezone.now() - UNUSED_ROOMS_KEPT_FOR
    rooms = Game.objects.filter(status=Status.ABANDONED, board__isnull=True, changed_at__lt=old)
    while ids := list(rooms.values_list("id", flat=True)[:ROOMS_AT_ONCE]):
        Game.objects.filter(id__in=ids).delete()


@worker_init.connect
def watch_the_clock(**kwargs: Any) -> None:
    """Tasks close dailies and end games, which a passing fault of the wall clock must not do."""
    clock.site_clock.watch_for_steps()
