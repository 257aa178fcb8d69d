from config.celery import app
from games.daily import schedule


@app.task
def keep_the_calendar() -> None:
    schedule.schedule_ahead()
    schedule.close_past_days()
    schedule.finish_closing()
