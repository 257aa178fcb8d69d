from celery import shared_task

from games.ratings import ledger
from games.ratings.models import Replay


@shared_task(name="games.ratings.tasks.replay_ladders")
def replay_ladders() -> None:
    ledger.replay_some(Replay.objects.all())
