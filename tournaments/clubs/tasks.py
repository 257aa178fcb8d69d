from celery import shared_task

from tournaments.clubs import erasing
from tournaments.clubs.lessons import running
from tournaments.clubs.progress import study


@shared_task(name="tournaments.clubs.tasks.end_forgotten_lessons")
def end_forgotten_lessons() -> None:
    running.end_forgotten()


@shared_task(name="tournaments.clubs.tasks.erase_deleted_classes")
def erase_deleted_classes() -> None:
    erasing.sweep()


@shared_task(name="tournaments.clubs.tasks.study_pupils_games")
def study_pupils_games() -> None:
    study.keep_up()
