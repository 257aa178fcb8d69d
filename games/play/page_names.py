"""Gives a page's scripts the reader's words for the names in a view, which are as stored."""

from collections.abc import Iterable
from typing import Any

from games.models import Ruleset
from games.play.disclosure import alias_of
from games.rules.room import MOST_BOTS
from games.rules.view import View
from games.sentences.players import BOT_NAMES, DELETED_NAME, player_name
from games.titles import game_title


def names_for_scripts(game: View, rulesets: Iterable[Ruleset] = ()) -> dict[str, Any]:
    """`titles` goes by a view's `ruleset`, and `names` by a player's `name`.

    Whatever is missing from them is shown as it is. `rulesets` are those that a host may change to.
    """
    titles = {each.slug: each.shown_name for each in rulesets if each.shown_name != each.name}
    slug, stored_title = game["ruleset"], game["ruleset_name"]
    titles.pop(slug, None)
    if (title := game_title(slug, stored_title, game["tournament"])) != stored_title:
        # The socket calls a private ruleset by its alias, even to the game's players.
        titles |= dict.fromkeys((slug, alias_of(slug)), title)
    numbered = (f"{bot} {number}" for bot in BOT_NAMES for number in range(2, MOST_BOTS + 1))
    stored = (DELETED_NAME, *BOT_NAMES, *numbered)
    names = {name: shown for name in stored if (shown := player_name(name)) != name}
    return {"titles": titles, "names": names}
