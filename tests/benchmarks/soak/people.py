"""The people of the site, and their requests."""

import asyncio
import random
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx

from tests.benchmarks.sites import fill

# Enough that two of them seldom use up their rated games of a day.
ACCOUNTS_A_TABLE = 16
PATIENCE_SECONDS = 120
LANGUAGES = ("en", "en", "de", "he", "zh-hans")
# The server holds claims at a table whose players' echoes differ in delay.
LAGS_SECONDS = (0, 0, 0, 0.04, 0.12)


@dataclass(eq=False)
class Person:
    id: int
    name: str
    headers: dict
    is_guest: bool = False

    def __post_init__(self):
        self.headers["Accept-Language"] = random.choice(LANGUAGES)
        self.lag = random.choice(LAGS_SECONDS)

    @property
    def in_browser(self):
        return "Cookie" in self.headers


class Town:
    def __init__(self, server, ledger, tables):
        self.url, self.ledger = server.url, ledger
        accounts = fill(server, "soak.database.open_accounts", tables * ACCOUNTS_A_TABLE, self.url)
        self.accounts = [Person(**each) for each in accounts]
        self._idle = set(self.accounts)
        guests = (server.browser_guest() for _ in range(tables))
        self._guests = [Person(each.id, each.name, each.headers, is_guest=True) for each in guests]
        self._http = httpx.AsyncClient(
            base_url=self.url,
            timeout=30,
            trust_env=False,
            # Everybody brings their own.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            # Well before the server would close the connection under a new request.
            limits=httpx.Limits(keepalive_expiry=1),
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self._http.aclose()

    @contextmanager
    def party(self, size):
        """People with accounts, who sit at no other table."""
        people = random.sample(list(self._idle), size)
        self._idle.difference_update(people)
        yield people
        self._idle.update(people)

    async def guest(self, table):
        """The one who keeps coming back to this table in a browser, or a new one with a token."""
        if random.random() < 0.5:
            return self._guests[table]
        guest = await self.api(None, "POST", "guests/")
        headers = {"Authorization": f"Bearer {guest['token']}"}
        return Person(guest["id"], guest["username"], headers, is_guest=True)

    async def try_once(self, person, method, path, body=None):
        """The response, or None if the site was not there to give one."""
        headers = person.headers if person else {}
        try:
            response = await self._http.request(method, path, json=body, headers=headers)
        except httpx.TransportError:
            self.ledger.note_trouble("requests with no answer")
            return None
        if response.status_code in (429, 503):
            self.ledger.note_trouble(f"requests answered {response.status_code}")
            return None
        if not response.is_success:
            self.ledger.faults.append(f"{method} {path}: {response} {response.text[:200]}")
            return None
        return response

    async def insist(self, person, method, path, body=None):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (response := await self.try_once(person, method, path, body)):
            assert time.monotonic() < give_up, (method, path, self.ledger.faults[-1:])
            await asyncio.sleep(1)
        return response

    async def api(self, person, method, path, body=None):
        return (await self.insist(person, method, f"/api/v1/{path}", body)).json()

    async def all(self, person, path):
        """Every page of a list."""
        rows = []
        while path:
            page = await self.api(person, "GET", path)
            rows += page["results"]
            path = (page["next"] or "").partition("/api/v1/")[2]
        return rows

    async def load(self, person, path):
        await self.insist(person, "GET", path)
        self.ledger.counts["pages loaded"] += 1
