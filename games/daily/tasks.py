from celery import shared_task

from games.daily import schedule


@shared_task(name="games.daily.tasks.keep_the_calendar")
def keep_the_calendar() -> None:
    schedule.schedule_ahead()
    schedule.close_past_days()
    schedule.finish_closing()
