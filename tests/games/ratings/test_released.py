"""The ratings of a released site stay as they were."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.server import tercet

BACKUP = Path(__file__).parents[2] / "hosting" / "releases" / "0.1.0.zip"
CHANGES = """
    SELECT rated_game_id, user_id, mu, sigma, games, rating, change, at
    FROM ratings_ratingchange ORDER BY 1, 2
"""
# Prints the changes after the migration, a rebuild, a void of the second game, and its undoing.
STEPS = f"""
import json
from django.core.management import call_command
from django.db import connection
from games.models import Game
from games.ratings import ledger

def show():
    print(json.dumps(connection.cursor().execute({CHANGES!r}).fetchall(), default=str))

call_command("migrate", verbosity=0)
show()
ledger.rebuild()
show()
second = Game.objects.filter(rated_game__id=2)
for voided in (True, False):
    second.update(voided=voided)
    ledger.rate_corrected(second)
    show()
"""


@pytest.mark.processes
def test_its_games_keep_their_ratings_through_a_migration_a_rebuild_and_a_void(tmp_path):
    with ZipFile(BACKUP) as zipped:
        file = zipped.extract("tercet.sqlite3", tmp_path)
    with closing(sqlite3.connect(file)) as database:
        released = list(map(list, database.execute(CHANGES)))
    printed = tercet(tmp_path, "shell", "-v0", "-c", STEPS)
    assert printed.returncode == 0, printed.stderr
    migrated, rebuilt, voided, restored = map(json.loads, printed.stdout.splitlines()[-4:])
    assert len(released) > 10
    assert migrated == rebuilt == restored == released
    assert [row for row in voided if row[0] <= 2] == [row for row in released if row[0] == 1]
    assert len(voided) == sum(row[0] != 2 for row in released)
