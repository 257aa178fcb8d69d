"""The jobs of `beside`. They run in another process, so that they delay no player's stopwatch.

Each does its job once, and checks that it was done.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import httpx

from tests.support.clients import PASSWORD, Caller, FormClient
from tests.support.server import tercet
from tests.support.services import wait_until

PEOPLE = 30
CLIENTS = 8
NAMES = 2048
# There is no TLS here, and loading its certificates would cost a client more than a login does.
_LIGHT = {"verify": False, "trust_env": False, "timeout": 300}


def repeat(seconds, job, *arguments):
    """Does the job again and again for at least so long. Returns the seconds of each time."""
    until, times = time.monotonic() + seconds, []
    while (began := time.monotonic()) < until or not times:
        job(*arguments)
        times.append(time.monotonic() - began)
    return times


def for_each(items, job, *arguments):
    """For a job that uses something up."""
    return [seconds for item in items for seconds in repeat(0, job, *arguments, item)]


@cache
def _client(url):
    return httpx.Client(base_url=url, **_LIGHT)


def _browser(url, name):
    browser = FormClient(base_url=url, **_LIGHT)
    assert browser.submit("/accounts/login/", login=name, password=PASSWORD).status_code == 302
    return browser


def log_in_together(url, names):
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(lambda name: _browser(url, name).close(), names))


def export(url, games):
    with _client(url).stream("GET", "/api/v1/games/export/") as answer:
        assert sum(chunk.count(b"\n") for chunk in answer.iter_raw()) >= games


def back_up(folder, env):
    path = Path(folder, "backup.zip")
    assert tercet(folder, "backup", str(path), **env).returncode == 0
    with ZipFile(path) as backup:
        assert "tercet.sqlite3" in backup.namelist()


def enter_a_roster(url, token, event):
    """As its page does: first the preview, and then the import."""
    rows = (f"Ada{number} Okafor,{'a note ' * 68}\n" for number in range(NAMES))
    file = f"name,notes\n{''.join(rows)}".encode()
    assert len(file) > 1_000_000
    for query in ("?preview=true", ""):
        answer = Caller(_client(url), token).post(f"tournaments/{event}/roster/{query}", file)
        assert len(answer.raise_for_status().json()["added"]) == NAMES


def start_a_round(url, token, entrants, event):
    organiser = Caller(_client(url), token)
    organiser.post(f"tournaments/{event}/rounds/", {}).raise_for_status()

    def games():
        [started] = organiser.all(f"tournaments/{event}/rounds/")
        return {table["game"] for table in started["tables"]} - {None}

    wait_until(lambda: len(games()) == entrants // 2, 300, every=1)


def void(url, moderator, game):
    browser = _logged_in(url, moderator)
    answer = browser.submit("/admin/games/game/", action="void", _selected_action=game)
    assert answer.status_code == 302
    assert browser.get(f"/api/v1/games/{game}/record/").json()["voided"]


@cache
def _logged_in(url, name):
    return _browser(url, name)


def fetch(client, path):
    client.get(path).raise_for_status()


def browse(url, name, seconds, slow_page, clients, quick_pages):
    """Clients ask for the slow page as fast as it comes, and one more for the quick ones.

    Returns the slow page's seconds, and the p95 of each quick one in ms.
    """
    browser = _logged_in(url, name)
    until, quick = time.monotonic() + seconds, {path: [] for path in quick_pages}
    with ThreadPoolExecutor(CLIENTS) as pool:
        slow = [pool.submit(repeat, seconds, fetch, browser, slow_page) for _ in range(clients)]
        while time.monotonic() < until:
            for path, times in quick.items():
                times += repeat(0, fetch, _client(url), path)
                time.sleep(0.03)
    p95s = [1000 * sorted(each)[len(each) * 95 // 100] for each in quick.values()]
    return [seconds for client in slow for seconds in client.result()], p95s
