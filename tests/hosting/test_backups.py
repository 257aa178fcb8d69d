import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest

from games.rules.verify import verify
from tests.support.events import Desk
from tests.support.login_cards import class_with_cards, logged_in
from tests.support.scripted import ScriptedPlayer, playing
from tests.support.seasons import League
from tests.support.server import Server, skip_migrating, tercet
from tests.support.services import wait_until

pytestmark = pytest.mark.processes


def refusal(folder, *arguments, **env):
    done = tercet(folder, *arguments, **env)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def social_life(ada, bob, game):
    """Gives Ada, who is staff, something in each of these lists."""
    said = bob.post(f"games/{game}/chat/", {"text": "Schön! 🎉"}).json()["id"]
    ada.post("reports/", {"username": "bob", "reason": "Gloating", "message": said})
    ada.request("PUT", f"games/{game}/chat/mutes/bob/")
    ada.request("PUT", "users/bob/follow/")
    ada.request("PUT", "users/cy/block/")
    bob.challenge(ada)
    paths = "reports/", "reports/log/", "me/following/", "me/blocked/", "challenges/"
    lists = {path: ada.all(path) for path in (f"games/{game}/chat/", *paths)}
    assert {len(rows) for rows in lists.values()} == {1}
    return lists


def club_life(ada, bob):
    """Gives Ada a club whose season has a champion, a merged name and a waiting claim."""
    league = League(ada, best=1)
    club = league.club_path
    bob.post(f"{club}members/", {"code": league.code})
    league.night({"Robert": 2, "Al": 1})
    league.night({"Rob": 1, "Al": 1})
    league.move("merge", league.player("Rob"), into=league.player("Robert"))
    bob.post(f"{club}claims/", {"player_id": league.player("Robert")})
    league.change(closed=True)
    paths = f"{club}seasons/", f"{club}claims/", f"{club}members/", f"{league.path}standings/"
    lists = {path: ada.all(path) for path in paths}
    assert [len(rows) for rows in lists.values()] == [1, 1, 2, 2]
    return lists


def weekly_event(ada):
    """Its series has a UUID and a time of day, which SQLite does not take as they are."""
    start = (datetime.now(UTC) + timedelta(days=3)).isoformat()
    path = f"{Desk(ada, starts_at=start, repeat='weekly').path}dates/"
    dates = ada.all(path)
    assert dates
    return {path: dates}


def test_a_backup_made_during_play_restores_on_either_database(
    new_server, migrated_database, tmp_path
):
    backup = tmp_path / "a site’s backup"
    with new_server() as old:
        ada, bob, _ = old.players("ada", "bob", "cy", flags=["--admin"])
        guest, gone = old.browser_guest(), old.guest()
        old.run("shell", "-c", f"User.objects.filter(pk={gone.id}).delete()")
        ada.play_out(finished := ada.deal(bob, ruleset="tiny", deck=None))
        lists = social_life(ada, bob, finished) | club_life(ada, bob) | weekly_event(ada)
        club, [card] = class_with_cards(ada, "Zephyrine")
        record, game = ada.record(finished), ada.deal(bob, private=True)
        with playing([ScriptedPlayer(each, game, 1) for each in (ada, bob)]):
            wait_until(lambda: ada.view(game)["deck_left"] < 66)
            before = ada.view(game)["seq"]
            old.run("backup", backup)
        assert backup.stat().st_mode & 0o077 == 0
        assert "already has players" in refusal(old.folder, "restore", backup, **old.env)

    for name, env in {"sqlite": {}, "pg": {"DATABASE_URL": migrated_database()}}.items():
        (folder := tmp_path / name).mkdir()
        if env:
            # A site that has been started, but never used, is still empty.
            with Server(folder, env=env):
                pass
        else:
            skip_migrating(folder)
        assert "5 players and 3 games" in tercet(folder, "restore", backup, **env).stdout
        with Server(folder, env=env) as new:
            ada.http = guest.http = new.http
            assert guest.get("me/").json()["id"] == guest.id
            assert logged_in(new.http, card).name == card["username"]
            assert ada.get(f"{club}members/{card['username']}/key/").json()["key"] == card["key"]
            assert ada.record(finished) == record
            assert {path: ada.all(path) for path in lists} == lists
            assert ada.post(f"games/{game}/chat/", {"preset": "hello"}).status_code == 201
            assert ada.view(game)["seq"] >= before
            ada.play_out(game)
            verify(ada.record(game))
            assert new.guest().id > gone.id


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    skip_migrating(folder := tmp_path_factory.mktemp("site"))
    tercet(folder, "adduser", "ada")
    tercet(folder, "backup", folder / "backup.zip")
    return folder / "backup.zip"


def rewritten(backup, path, about=(), statement="SELECT 1"):
    with ZipFile(backup) as old, ZipFile(path, "w") as new:
        database = old.extract("tercet.sqlite3", path.parent)
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute(statement)
        new.write(database, "tercet.sqlite3")
        new.writestr("backup.json", json.dumps(json.loads(old.read("backup.json")) | dict(about)))


def test_a_bad_file_is_refused_before_anything_changes(backup, tmp_path):
    site, path, whole = tmp_path / "site", tmp_path / "bad.zip", backup.read_bytes()
    middle = len(whole) // 2
    assert "No such file" in refusal(site, "restore", path)
    key = (site / "secret-key").read_text()
    # One changed bit of compressed data may unpack to the very same bytes.
    flipped = (
        whole[:middle] + bytes(~byte & 255 for byte in whole[middle:][:16]) + whole[middle + 16 :]
    )
    for content in (b"", b"name\nada\n", whole[:middle], flipped):
        path.write_bytes(content)
        assert "is damaged, or is no backup" in refusal(site, "restore", path)
    rewritten(backup, path, about={"format": 2})
    assert "newer Tercet" in refusal(site, "restore", path)
    later = "INSERT INTO django_migrations VALUES (999, 'games', '0999_later', '2040-01-01')"
    rewritten(backup, path, statement=later)
    assert "games.0999_later" in refusal(site, "restore", path)
    with closing(sqlite3.connect(site / "tercet.sqlite3")) as database:
        assert database.execute("SELECT * FROM sqlite_master").fetchall() == []
    assert (site / "secret-key").read_text() == key


def test_a_backup_replaces_only_a_backup_and_never_with_an_empty_site(backup, tmp_path):
    site = backup.parent
    assert "site is empty" in refusal(tmp_path, "backup", backup)
    assert "0 players" in tercet(tmp_path, "backup", tmp_path / "new.zip").stdout
    assert tercet(site, "backup", backup).returncode == 0
    assert "is no backup" in refusal(site, "backup", site / "tercet.sqlite3")
    assert "is a folder" in refusal(site, "backup", site)
    assert "No such file" in refusal(site, "backup", site / "nowhere" / "backup.zip")


def test_a_database_that_awaits_its_migrations_is_backed_up_as_it_is(migrated_database, tmp_path):
    old, env = tmp_path / "old", {"DATABASE_URL": migrated_database()}
    tercet(old, "adduser", "ada", **env)
    assert tercet(old, "migrate", "tournaments", "zero", **env).returncode == 0
    assert tercet(old, "backup", tmp_path / "old.zip", **env).returncode == 0
    listed = tercet(old, "showmigrations", "tournaments", **env).stdout
    assert ("[ ] 0001" in listed, "[X]" in listed) == (True, False)
    restored = tercet(tmp_path / "new", "restore", tmp_path / "old.zip", TERCET_SECRET_KEY="other")
    assert "1 player " in restored.stdout
    assert "everybody is logged out" in restored.stdout
