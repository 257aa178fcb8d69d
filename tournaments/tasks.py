from config.celery import app
from tournaments import running


@app.task
def advance_events() -> None:
    running.advance_due_events()
