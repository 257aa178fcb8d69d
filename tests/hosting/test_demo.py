import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.clients import PASSWORD
from tests.support.server import Server, tercet
from tests.support.services import wait_until

pytestmark = pytest.mark.processes


def test_the_demo_fills_a_running_site_once_with_true_games_and_every_page_works(tmp_path):
    # It is noon there. Yesterday's dailies stay sealed for the first hour of a day.
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    with Server(tmp_path, env={"TERCET_MIN_SET_MS": "700", "TERCET_TIME_ZONE": zone}) as server:
        with ThreadPoolExecutor() as pool:
            demo = pool.submit(server.run, "demo")
            wait_until(lambda: server.nobody().get("games/").json()["results"], 60, every=0.25)
            server.guest().deal()
            assert server.nobody().all("tournaments/") == [], "nobody could play until the end"
        teachers_link, card, link = re.findall(r"http\S+", demo.result())
        again = tercet(tmp_path, "demo")
        assert (again.returncode, "has been played on" in again.stderr) == (1, True)
        (export := tmp_path / "all.ndjson").write_bytes(
            server.nobody().get("games/export/").content
        )
        assert int(server.run("verify", export).split()[0]) > 200
        assert len(server.nobody().all("games/?ruleset=puzzle")) == 14 * 6
        ranking = server.nobody().all("rankings/classic/")
        assert (ranking[0]["rank"], {row["username"][:5] for row in ranking}) == (1, {"demo-"})
        assert server.nobody().get("users/demo-robot/").json()["automated"]
        statuses = [event["status"] for event in server.nobody().all("tournaments/")]
        [club] = server.nobody().all("clubs/public/")
        assert club["members"] == 7
        assert sorted(statuses) == ["finished"] * 9 + ["open"] * 3 + ["running"] * 2
        current, past = server.nobody().all(f"clubs/{club['id']}/seasons/")
        assert (current["closed"], bool(past["champions"])) == (False, True)
        [moderator] = server.players("mo", flags=["--admin"])
        [report] = moderator.all("reports/")
        assert len(report["messages"]) == 4
        assert "too_fast" in [each["kind"] for each in moderator.all("suspicions/")]

        teacher, tablet = server.browser(), server.browser()
        teacher.submit(teacher.get(teachers_link).url, password1=PASSWORD, password2=PASSWORD)
        [club] = teacher.get("/api/v1/clubs/").json()["results"]
        assert "Yuri Demo" in teacher.get(f"/clubs/{club['id']}/progress/").text
        tablet.submit("/card/", key=card.split("#")[1])
        assert "Demo: class cup" in tablet.get("/").text

        # One page of each kind that a link leads to.
        browser = server.browser()
        browser.submit(browser.get(link).url, password1=PASSWORD, password2=PASSWORD)
        assert browser.get("/api/v1/daily/").json()["streak"]["current"] == 14
        assert len(browser.get("/api/v1/me/following/").json()["results"]) == 3
        waiting, kinds = ["/"], set()
        while waiting:
            page = browser.get(waiting.pop(0))
            assert page.status_code == 200, page.url
            for path in re.findall(r'<a (?:[^>]* )?href="(/[^"#?]*)', page.text):
                kind = re.sub(
                    r"(?<=games/)\w{8}|demo-\w+|[\d-]{7,}|(?<=/)\d+(?=/)|(?<=seat/).*", "*", path
                )
                if kind not in kinds:
                    kinds.add(kind)
                    waiting.append(path)
        assert len(kinds) > 100
