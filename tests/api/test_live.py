"""The API on real servers: the schema against the answers, and the documentation's programs."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cards import sets_in
from tests.support.clients import PASSWORD, Caller
from tests.support.events import Desk
from tests.support.server import TERCET, environment

DOCS = Path(__file__).parents[2] / "docs"
CONFORMING = ("status_code", "content_type", "response_schema")
CHECKS = "not_a_server_error," + ",".join(f"{part}_conformance" for part in CONFORMING)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    return done.stdout


@pytest.mark.timeout(600)
def test_schemathesis_finds_no_500_and_no_departure_from_the_schema(new_server, tmp_path):
    with new_server() as server:
        ada, bob = server.players("ada", "bob")
        ada.play_out(game := ada.deal(bob))
        ada.play_out(ada.deal(ruleset="classic", deck=None))
        daily = ada.post("daily/puzzle/attempt/").json()
        for cards in sets_in(daily["table"]):
            ada.claim(daily["id"], cards)
        desk = Desk(ada, "ABC")
        desk.result(desk.start()[0], 2, 1)
        club, school = (
            ada.post("clubs/", {"name": kind, "kind": kind}).json() for kind in ("club", "class")
        )
        bob.post(f"clubs/{club['id']}/members/", {"code": club["code"]})
        season = ada.post(
            f"clubs/{club['id']}/seasons/", {"name": "Spring", "points": [3, 1]}
        ).json()
        # Most of the time, real ids: random ones would only ever find the 404.
        known = {
            "game_id": [
                game,
                ada.open(),
                ada.deal(bob),
                ada.deal(bob, ruleset="consetration", deck=None),
            ],
            "event_id": [desk.id, Desk(ada, "ABCD", venue="online").id],
            "entry_id": list(desk.ids.values()),
            "table_id": [table["id"] for table in desk.tables.values()],
            "club_id": [club["id"], school["id"]],
            "season_id": [season["id"]],
            "username": ["ada"],
            "slug": ["classic", "puzzle"],
            "date": [daily["daily"]],
            "month": [daily["daily"][:7]],
        }
        config = "".join(
            f"[dictionaries.{name}]\nvalues = {json.dumps(each)}\n" for name, each in known.items()
        )
        config += "[parameters]\n" + "".join(
            f'"path.{name}" = {{ dictionary = "{name}", probability = 0.8 }}\n' for name in known
        )
        (tmp_path / "schemathesis.toml").write_text(config)
        report = run(
            TERCET.with_name("schemathesis"),
            *("run", f"{server.url}/api/v1/schema/", f"--checks={CHECKS}", "--seed=1"),
            *("--phases=examples,fuzzing", "--max-examples=6", "--suppress-health-check=all"),
            *("--generation-database=none", "--no-color", "--warnings=off", "--no-shrink"),
            # They would end the event or club that the others work on. `test_access` has them.
            "--exclude-operation-id-regex=^delete_(tournaments|clubs)_by_[a-z]+_id$|cancel$|finish$",
            f"--header=Authorization: {ada.headers['Authorization']}",
            cwd=tmp_path,
            env=os.environ | {"NO_PROXY": "127.0.0.1"},
        )
        assert int(re.search(r"(\d+) generated", report)[1]) > 500


def test_the_documentations_commands_and_programs_work(server, tmp_path):
    env = environment(tmp_path, SITE=server.url, no_proxy="127.0.0.1")
    env["PATH"] = f"{TERCET.parent}{os.pathsep}{env['PATH']}"
    commands = re.search(r"```sh\n(.*?)```", (DOCS / "api.md").read_text(), re.DOTALL)[1]
    assert run("bash", "-ec", commands, cwd=tmp_path, env=env).endswith(
        "1 record checked: all true.\n"
    )
    name, _, sets, *_ = run(sys.executable, DOCS / "examples/play.py", server.url, env=env).split()
    pace = run(sys.executable, DOCS / "examples/pace.py", server.url, name, env=env)
    assert re.fullmatch(rf"classic: 0\.\d s a set, over {sets} sets\n", pace)


def test_revoking_a_token_closes_its_sockets_and_no_others(server):
    browser = server.browser("revoker")
    browser.submit("/accounts/reauthenticate/", password=PASSWORD)
    pages = [browser.submit("/accounts/tokens/", name=name, scopes="play").text for name in "ab"]
    kept, revoked = (Caller(server.http, re.search(r"tct_[\w-]+", page)[0]) for page in pages)
    game = kept.open()
    with kept.socket(game) as one, revoked.socket(game) as other:
        browser.submit(re.search(r"/accounts/tokens/\d+/revoke/", pages[1])[0])
        assert other.next("error")["code"] == "not_authenticated"
        with pytest.raises(ConnectionClosed):
            other.next("never")
        assert one.send("start")["outcome"] == "ok"
