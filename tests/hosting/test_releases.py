"""What was stored with any release opens whole. See `releases/make.py`."""

import gzip
import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from games.rules.verify import verify
from tests.support.server import Server, tercet

BACKUPS = sorted(Path(__file__).with_name("releases").glob("*.zip"))


def like(now, then):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: like(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(like, now, then))
    return now


def test_a_release_is_kept():
    assert BACKUPS


@pytest.mark.processes
@pytest.mark.parametrize("way", ["its database in place", "its backup into PostgreSQL"])
@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_a_releases_site_opens_whole(backup, way, tmp_path, request):
    kept = json.loads(gzip.decompress(backup.with_suffix(".json.gz").read_bytes()))
    with ZipFile(backup) as zipped:
        about = json.loads(zipped.read("backup.json"))
        if "in place" in way:
            zipped.extract("tercet.sqlite3", tmp_path)
            env = {"TERCET_SECRET_KEY": about["secret_key"]}
        else:
            env = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
            assert tercet(tmp_path, "restore", backup, **env).returncode == 0
    with Server(tmp_path, env=env) as server:
        (ada := server.nobody()).headers = kept["ada"]
        for path, then in kept["answers"].items():
            assert like(ada.get(path).json(), then) == then, path
        # The sweeper may have ended those that were on. The rest are ended here.
        for game in kept["games"]:
            assert server.http.get(f"/games/{game}/").status_code == 200
            ada.send(game, "resign")
        records = [json.loads(line) for line in ada.get("games/export/").iter_lines()]
        assert len(records) > 60
        for record in records:
            verify(record)
        for event in ada.all("tournaments/"):
            assert server.http.get(f"/tournaments/{event['id']}/").status_code == 200
        assert server.http.get("/users/demo-heron/").status_code == 200
