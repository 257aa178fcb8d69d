from celery import shared_task
from django.utils import timezone

from games.matchmaking import challenges, queue
from games.matchmaking.models import Challenge


@shared_task(name="games.matchmaking.tasks.pair_the_queue")
def pair_the_queue() -> None:
    queue.advance()


@shared_task(name="games.matchmaking.tasks.clear_old_challenges")
def clear_old_challenges() -> None:
    Challenge.objects.filter(ends_at__lt=timezone.now() - challenges.KEPT_FOR).delete()
