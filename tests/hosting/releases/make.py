"""Keeps a site of this release for later ones to open: python -m tests.hosting.releases.make

It writes VERSION.zip, a backup; VERSION.json.gz, what the API said of it; and VERSION.names.json,
what programs can import. Then run `traces.py`. Never change the files of a release.
"""

import gzip
import json
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from subprocess import run

from games.rules.matching import find_sets
from tests.hosting.releases import names
from tests.support.cards import face_up
from tests.support.events import Desk
from tests.support.server import TERCET, Server, environment
from tests.support.services import wait_until
from tests.support.table import BUILT_IN, rules_of

_SHORT_DEMO = "from config.hosting import demo; demo.DAYS = 2; demo.fill()"


def make_some_moves(player, game, rules):
    if rules.takes_turns or rules.face_down:
        for slot in range(rules.set_size):
            player.send(game, "flip", slot=slot)
    elif cards := next(find_sets(rules, face_up(player.view(game)["table"])), None):
        if rules.call_seconds:
            player.send(game, "call")
        player.claim(game, cards)


def play_every_kind(ada, bob):
    """One of each that is over, and one that is still on. Returns their ids."""
    own = ada.post("rulesets/", {"name": "Ada’s", "rules": {"table": 15}}).json()["slug"]
    games = []
    for slug in [*BUILT_IN, own]:
        rules = rules_of("classic" if slug == own else slug)
        party = [ada, bob][: rules.max_players]
        over, running = (ada.deal(*party[1:], ruleset=slug, deck=None) for _ in range(2))
        for game in (over, running):
            make_some_moves(ada, game, rules)
        for player in party:
            player.send(over, "resign")
        games += [over, running]
    with_a_bot = ada.open(private=True)
    ada.send(with_a_bot, "add_bot", level=1)
    shared = ada.open("consetration", local_players=["Mum", "Kit"])
    for game in (with_a_bot, shared):
        ada.send(game, "start")
    return [*games, with_a_bot, shared, ada.open(), ada.post("daily/puzzle/attempt/").json()["id"]]


def hold_every_format(ada, bob):
    for kind in ("swiss", "round_robin", "knockout", "double_knockout"):
        desk = Desk(ada, "ABCD", format=kind)
        for table in desk.start():
            desk.result(table, 9, 4)
    for kind in ("arena", "time_trial"):
        desk = Desk(ada, format=kind, venue="online")
        desk.seat(ada, bob)
        desk.post("rounds/", {})
    desk.post("play/")


def gather(ada, bob):
    """A follow, a club with its chat and a season, and a class. Returns where the API has them."""
    club, group = (
        ada.post("clubs/", {"name": f"Ada’s {kind}", "kind": kind}).raise_for_status().json()
        for kind in ("club", "class")
    )
    of_club, of_class = (f"clubs/{each['id']}/" for each in (club, group))
    bob.post(f"{of_club}members/", {"code": club["code"]}).raise_for_status()
    bob.post(f"{of_club}chat/", {"text": "Who plays on Friday?"}).raise_for_status()
    season = ada.post(f"{of_club}seasons/", {"name": "Winter", "points": [3, 1]}).json()
    ada.post(f"{of_class}roster/", "Zoë Berg\nKit Lund\n".encode()).raise_for_status()
    ada.request("PUT", f"users/{bob.get('me/').json()['username']}/follow/").raise_for_status()
    return [
        *(of_club + part for part in ("members/", "chat/", f"seasons/{season['id']}/")),
        *(of_class + part for part in ("members/", "progress/")),
    ]


def lasting_answers(ada):
    """Those that the passing of time does not change."""
    records = {game["id"] for game in ada.all("games/")}
    paths = [f"games/{game}/record/" for game in sorted(records)]
    paths += ["me/", "me/preferences/", "rankings/classic/", "users/demo-heron/results/"]
    paths += [f"rulesets/{each['slug']}/" for each in ada.all("rulesets/") if "ada" in each["slug"]]
    days = [each["date"] for each in ada.all("daily/puzzle/") if each["closed"]]
    paths += [f"daily/puzzle/{day}/{part}" for day in days for part in ("", "ranking/")]
    for event in ada.all("tournaments/"):
        if event["venue"] == "table" or event["status"] == "finished":
            paths += [f"tournaments/{event['id']}/{part}/" for part in ("rounds", "standings")]
    return {path: ada.get(path).raise_for_status().json() for path in paths}


def main(stem):
    if Path(f"{stem}.zip").exists():
        sys.exit(f"{stem}.zip exists. Raise the version first.")
    with tempfile.TemporaryDirectory() as name, Server(folder := Path(name)) as server:
        run([TERCET, "shell", "-c", _SHORT_DEMO], env=environment(folder), check=True)
        ada, bob = server.players("ada", "bob")
        ada.request("PATCH", "me/preferences/", {"theme": "dark"})
        server.browser_guest()
        games = play_every_kind(ada, bob)
        hold_every_format(ada, bob)
        gathered = {path: ada.get(path).raise_for_status().json() for path in gather(ada, bob)}
        wait_until(lambda: ada.view(games[-1])["status"] == "playing")
        kept = {
            "ada": ada.headers,
            "games": games,
            "answers": lasting_answers(ada) | gathered,
        }
        server.run("backup", f"{stem}.zip")
    Path(f"{stem}.json.gz").write_bytes(gzip.compress(json.dumps(kept).encode()))
    Path(f"{stem}.names.json").write_text(names.as_json(names.offered_by(Path.cwd())))


if __name__ == "__main__":
    main(Path(__file__).with_name(version("tercet")))
