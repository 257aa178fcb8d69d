from celery import shared_task

from games.fair_play import dailies, ladders


@shared_task(name="games.fair_play.tasks.look_for_suspicions")
def look_for_suspicions() -> None:
    ladders.examine_new_changes()
    dailies.examine_open_days()
