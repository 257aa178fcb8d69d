"""An event that repeats, run through the API on a clock that the test moves."""

from copy import copy
from datetime import UTC, datetime

from tests.support.events import Desk
from tournaments.tasks import advance_events, repeat_events

# The `clock` starts on Tuesday 4 March 2031, at noon.
TONIGHT = "2031-03-04T19:00:00Z"


def sweep():
    """Celery's tasks, each of them twice."""
    for task in (advance_events, repeat_events) * 2:
        task()


def sweep_at(clock, moment):
    parsed = datetime.fromisoformat(moment)
    clock.move_to(parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC))
    sweep()


def desk_of(desk, event_id):
    other = copy(desk)
    other.id, other.path = event_id, f"tournaments/{event_id}/"
    return other


class Repeating(Desk):
    """The desk of its first event. Its organiser must have no other events."""

    def __init__(self, caller, names="", **settings):
        usual = {"starts_at": TONIGHT, "repeat": "weekly", "venue": "online"}
        super().__init__(caller, names, **usual | settings)

    @property
    def events(self):
        return sorted(self.caller.all("tournaments/"), key=lambda event: event["starts_at"])

    @property
    def open(self):
        """The starts of those that are open, in UTC and without the year."""
        return [each["starts_at"][5:16] for each in self.events if each["status"] == "open"]

    @property
    def newest(self):
        return desk_of(self, self.events[-1]["id"])

    def change(self, **settings):
        return self.caller.request("PATCH", self.path, settings)

    def skip(self, date, **body):
        answer = self.post("skip/", {"date": date} | body)
        sweep()
        return answer.status_code
