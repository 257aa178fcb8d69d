"""A site's processes, by name."""

from pathlib import Path

import psutil
import psycopg


def of(server):
    if not server.celery:
        return {"server": psutil.Process(server.process.pid)}
    celery_worker, beat = server.beside
    return {
        **{f"web worker {number}": each for number, each in enumerate(server.workers, start=1)},
        "supervisor": psutil.Process(server.process.pid),
        "Celery's worker": psutil.Process(celery_worker.pid),
        "beat": psutil.Process(beat.pid),
        "Redis": psutil.Process(server.redis.process.pid),
        "PostgreSQL": _postmaster(server),
    }


def _postmaster(server):
    with psycopg.connect(server.env["DATABASE_URL"]) as connection:
        [folder] = connection.execute("SHOW data_directory").fetchone()
    return psutil.Process(int(Path(folder, "postmaster.pid").read_text().split()[0]))
