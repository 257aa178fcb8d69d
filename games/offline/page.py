"""The offline game's page, and the files that a browser must keep for it."""

import re
from itertools import combinations_with_replacement
from typing import Any, Final

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language

from config.common.scripts import late_addresses
from games.catalogue.presenting import rules_in_brief
from games.models import Ruleset
from games.rules import commands, engine
from games.rules.explain import why_not_a_set
from games.rules.ruleset import Rules
from games.rules.state import Person, Setup
from games.rules.view import View, make_view
from games.sentences.parts import Parts, in_parts

_FILE: Final = re.compile(r'(?:href|src)="(/(?:static|strings)/[^"]+)"')
_PLAYER: Final = Person(0, "", "guest")


def render() -> str:
    """Without a request, so that no name, preference or CSRF token can get into the page."""
    classic = Ruleset.objects.get(slug="classic")
    context = {
        "for_everybody": True,
        "start": start_data(classic.rules),
        **rules_in_brief(classic.rules),
    }
    return render_to_string("offline/game.html", context)


def edition() -> str:
    """The page stays the same for as long as this does."""
    return f"{settings.FINGERPRINT}-{get_language()}"


def files() -> list[str]:
    linked = {reverse("offline"), *_FILE.findall(render())}
    return sorted(linked | late_addresses("site.js") | late_addresses("offline.js"))


def start_data(rules: Rules) -> dict[str, Any]:
    return {"game": _opening_view(rules), "reasons": _reasons(rules), "address": reverse("offline")}


def _opening_view(rules: Rules) -> View:
    """A solo game just after the deal. The browser puts in its own cards, scores and times."""
    setup = Setup(ruleset="classic", ruleset_name="", rules=rules, deck=tuple(rules.cards))
    room = engine.open_room("offline", setup, [_PLAYER], now=0)
    view = make_view(engine.apply(room, commands.Start(), 0, _PLAYER).game, insider=True)
    return view | {"may_pause": False}


def _reasons(rules: Rules) -> list[dict[str, Parts]]:
    """For each property, the sentence on every way in which it can fail, by the sorted digits."""
    first = min(rules.cards)

    def sentence(position: int, digits: str) -> Parts:
        cards = [first[:position] + digit + first[position + 1 :] for digit in digits]
        return in_parts(why_not_a_set(rules, cards)[1])

    groups = map("".join, combinations_with_replacement("012", rules.set_size))
    broken = [digits for digits in groups if len(set(digits)) == 2]
    return [
        {digits: sentence(position, digits) for digits in broken} for position in range(len(first))
    ]
