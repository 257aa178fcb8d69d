"""The parts of the home page and the lobby that change by themselves, made for all readers at once.

A part is named by the id of the element that holds it.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, Final, NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from msgspec import json

from games.matchmaking import lobby
from games.matchmaking.whereabouts import Everybody, Friend

_TEMPLATES: Final = {
    "counts": "matchmaking/_counts.html",
    "home-tables": "matchmaking/_home_tables.html",
    "lobby-lists": "matchmaking/_lobby_lists.html",
    "queues": "matchmaking/_queues.html",
    "next-event": "matchmaking/_next_event.html",
}
# A socket that names no page gets the lobby's lists alone.
PARTS_BY_PAGE: Final = {
    "": ("lobby-lists",),
    "home": ("counts", "home-tables", "queues", "next-event"),
    "lobby": ("counts", "lobby-lists", "queues", "next-event"),
}


class Reader(NamedTuple):
    language: str
    page: str
    # Whose friends to show, if anybody's.
    user_id: int | None


def frames_for(readers: Collection[Reader]) -> dict[Reader, dict[str, str]]:
    """Each reader's messages by part, already encoded. Readers share all but their friends."""
    context: dict[str, Any] = lobby.public_games()
    friends: dict[int, list[Friend]] = {}
    if any(reader.page for reader in readers):
        everybody = Everybody.now()
        context |= {"counts": everybody.counts, "queues": lobby.queues(), "own_ids": ()}
        context |= lobby.picked_for_home(context)
        friends = everybody.friends_here({reader.user_id for reader in readers if reader.user_id})

    html: dict[tuple[str, str], str] = {}
    shared: dict[tuple[str, str], dict[str, str]] = {}
    for language, page in {(reader.language, reader.page) for reader in readers}:
        frames = shared[language, page] = {}
        for part in PARTS_BY_PAGE[page]:
            if (language, part) not in html:
                html[language, part] = _render(_TEMPLATES[part], language, context)
            frames[part] = _frame(part if page else None, html[language, part])

    def own(reader: Reader) -> dict[str, str]:
        if reader.user_id is None:
            return {}
        rows = (_friend_row(each, reader.language) for each in friends[reader.user_id])
        return {"friends": _frame("friends", "".join(rows))}

    return {reader: shared[reader.language, reader.page] | own(reader) for reader in readers}


@lru_cache(maxsize=20_000)
def _friend_row(friend: Friend, language: str) -> str:
    return _render("matchmaking/_friend.html", language, {"friend": friend})


def _render(template: str, language: str, context: dict[str, Any]) -> str:
    with translation.override(language):
        # Stripping also makes it a plain string, which msgspec needs.
        return render_to_string(template, context).strip()


def _frame(part: str | None, html: str) -> str:
    kind = {"type": "part", "id": part} if part else {"type": "lobby"}
    return json.encode(kind | {"html": html}).decode()
