"""The sweep on real Celery workers and PostgreSQL."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from celery import Celery
from redis import Redis

from tests.support.events import Desk
from tests.support.server import Server
from tests.support.services import wait_until


def test_two_workers_with_doubled_tasks_make_each_event_once(migrated_database, redis, tmp_path):
    broker = redis.new_database()
    env = {"DATABASE_URL": migrated_database(), "REDIS_URL": broker, "TERCET_ARENA": "20:00"}
    with Server(tmp_path, env=env) as server, Redis.from_url(broker) as queue:
        workers = [server.start_beside("worker") for _ in range(2)]
        [organiser] = server.players("org")
        start, names = datetime.now(UTC) + timedelta(hours=1), [f"Night {n}" for n in range(8)]
        for name in names:
            Desk(organiser, name=name, repeat="weekly", starts_at=start.isoformat()).post("cancel/")

        own = str(queue.client_info()["db"])
        waiting = lambda: [c for c in queue.client_list() if (c["cmd"], c["db"]) == ("brpop", own)]  # noqa: E731
        wait_until(lambda: len(waiting()) == 2, 120)
        with Celery(set_as_current=False) as sender:
            sender.conf.update(
                broker_url=broker, broker_transport_options={"global_keyprefix": "tercet:"}
            )
            for _ in range(6):
                sender.send_task("tournaments.tasks.repeat_events")
        wait_until(lambda: len(organiser.all("tournaments/?status=open")) > len(names), 60)
        for worker in workers:
            # It finishes the task that it has begun.
            worker.terminate()
            worker.wait(60)

        made = Counter(event["name"] for event in organiser.all("tournaments/?status=open"))
        assert made == dict.fromkeys([*names, "Open arena"], 1)
