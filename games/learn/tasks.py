from typing import Final

from celery import shared_task

from games.learn import study

# Few, since without Redis this shares a process with live games. A busy hour is made up for later.
RESULTS_A_RUN: Final = 60


@shared_task(name="games.learn.tasks.study_new_games")
def study_new_games() -> None:
    study.study_new_games(RESULTS_A_RUN)
