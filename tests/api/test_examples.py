"""The bot and the analysis in the docs, against a real server."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from tests.support.cards import CLASSIC, sets_in
from tests.support.server import environment, in_default_mode_only
from tests.support.services import wait_until

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@contextmanager
def running(script, folder, *arguments):
    soon = {f"WEBSOCKETS_BACKOFF_{each}_DELAY": "0.2" for each in ("INITIAL", "MIN", "MAX")}
    env, pipes = environment(folder, no_proxy="127.0.0.1", **soon), subprocess.PIPE
    command = [sys.executable, EXAMPLES / script, *arguments]
    with subprocess.Popen(command, env=env, text=True, stdout=pipes, stderr=pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@in_default_mode_only
def test_the_bot_plays_what_it_can_and_declines_the_rest(server, tmp_path):
    ada, bob, hal = server.players("bot-ada", "bot-bob", "bot-hal")
    arguments = ("bot.py", tmp_path, server.url, hal.headers["Authorization"].split()[1], "0.2")

    def answer_to(player, ruleset):
        path = f"challenges/{player.challenge(hal, ruleset)}/"
        wait_until(lambda: player.get(path).json()["status"] != "open")
        return player.get(path).json()

    with running(*arguments) as bot:
        assert "me/automate/" in bot.communicate()[1]
    hal.post("me/automate/")
    with running(*arguments) as bot:
        wait_until(lambda: {"username": hal.name} in ada.all("programs/"))
        for ruleset in ("puzzle", "blind", "chain", "quads", "tabletop", "consetration"):
            assert answer_to(ada, ruleset)["status"] == "declined"
        game = answer_to(ada, "tiny")["game"]
        assert answer_to(bob, "tiny")["status"] == "declined"
        with ada.socket(game) as socket:
            view = socket.update_where(lambda view: view["ending"])["game"]
        assert [(each["sets"], each["wrong"]) for each in view["players"]] == [(0, 0), (3, 0)]
        assert min(found["took_ms"] for found in view["recent_sets"]) >= 100
        room = ada.post(f"games/{game}/again/").json()["id"]
        wait_until(lambda: len(ada.view(room)["players"]) == 2)
        ada.request("PATCH", f"games/{room}/", {"ruleset": "quads"})
        wait_until(lambda: len(ada.view(room)["players"]) == 1)
        assert answer_to(bob, "classic")["status"] == "accepted"
        bot.kill()
        assert bot.communicate()[1] == ""


@in_default_mode_only
def test_the_bot_goes_on_after_a_restart_of_itself_and_of_the_site(new_server, tmp_path):
    with new_server() as server:
        ada, hal = server.players("ada", "hal")
        hal.post("me/automate/")
        game, token = ada.deal(hal, deck=None), hal.headers["Authorization"].split()[1]
        with running("bot.py", tmp_path, server.url, token, "0.4"):
            wait_until(lambda: ada.view(game)["players"][1]["sets"])
            server.stop()
            server.start()
            taken = ada.view(game)["players"][1]["sets"]
            wait_until(lambda: ada.view(game)["players"][1]["sets"] > taken)
            wait_until(lambda: ada.all("programs/"))


@in_default_mode_only
def test_the_analysis_allows_for_the_sets_that_lay_there(new_server, tmp_path):
    def differing(cards):
        columns = zip(
            ("colour", "shape", "shading", "number"), zip(*cards, strict=True), strict=True
        )
        return ", ".join(name for name, digits in columns if len(set(digits)) > 1)

    with new_server() as server:
        ada, hal = server.players("ada", "hal")
        hal.post("me/automate/")
        hal.play_out(hal.deal(deck=None))
        ada.play_out(ada.deal(deck=CLASSIC))
        with running("first_sets.py", tmp_path, server.url) as analysis:
            assert "Nobody has chosen" in analysis.communicate()[1]
        game, choices = ada.deal(deck=None), []
        while (view := ada.view(game))["status"] == "playing":
            sets = sets_in(view["table"])
            ada.claim(game, sets[0])
            if len(sets) > 1:
                choices.append(list(map(differing, sets)))
        with running("first_sets.py", tmp_path, server.url) as analysis:
            chart = ElementTree.fromstring(analysis.communicate()[0])
    bars = {bar[0].text: float(bar[2].text.split()[0]) for bar in chart.findall("{*}g")}
    assert bars.keys() == {kind for kinds in choices for kind in kinds}
    for kind, ratio in bars.items():
        by_chance = sum(kinds.count(kind) / len(kinds) for kinds in choices)
        assert abs(ratio - sum(kinds[0] == kind for kinds in choices) / by_chance) < 0.006
