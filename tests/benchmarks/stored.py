"""The pages of a site with many games stored."""

import statistics
import time

import httpx

from tests.benchmarks import targets
from tests.benchmarks.sites import fill, site
from tests.support.clients import PASSWORD, FormClient

SIZES = (10_000, 100_000)
REQUESTS = 200
# Each with text that it has only if the site was filled as intended.
PAGES = {
    "home": ("/", "regular"),
    "lobby": ("/lobby/", "regular"),
    "profile": ("/users/regular/", "Head to head"),
    "history": ("/users/regular/games/", "were expected"),
    "rankings": ("/rankings/", 'class="own"'),
    "daily": ("/daily/", 'class="own"'),
    "daily ranking": ("/daily/puzzle/{today}/", 'class="own"'),
    "games API": ("/api/v1/games/", '"rated":true'),
}
# There is no TLS here, and loading its certificates would cost a client more than a login does.
_LIGHT = {"verify": False, "trust_env": False, "timeout": 60}


def log_in(url):
    with FormClient(base_url=url, **_LIGHT) as browser:
        answer = browser.submit("/accounts/login/", login="regular", password=PASSWORD)
        assert answer.status_code == 302
        return dict(browser.cookies)


def page_times(server):
    """The p95 of each, in ms, for a player who is in one game of every hundred."""
    with httpx.Client(base_url=server.url, cookies=log_in(server.url), trust_env=False) as browser:
        times = {name: [] for name in PAGES}
        for _ in range(REQUESTS):
            for name, (path, mark) in PAGES.items():
                page = browser.get(path.format(today=time.strftime("%F", time.gmtime())))
                times[name].append(page.raise_for_status().elapsed.total_seconds() * 1000)
                assert mark in page.text, name
    return {name: statistics.quantiles(each, n=20)[-1] for name, each in times.items()}


def report(mode, options):
    with site(mode) as server:
        server.stop()
        fill(server, "filling.play")
        times = []
        for size in SIZES:
            assert fill(server, "filling.multiply", size) >= size
            server.start()
            times.append(page_times(server))
            server.stop()
    for name in PAGES:
        small, large = (each[name] for each in times)
        targets.record(
            f"{name} at 100,000 games, p95",
            mode,
            f"{large:.0f} ms, {large / small:.1f} ×",
            "50 ms, 1.5 × that at 10,000",
            met=large < 50 and large <= 1.5 * small,
        )
