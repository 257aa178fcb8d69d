"""For what has no model to ask: a game's view, and a player's stored name."""

from django import template

from games import titles
from games.rules.view import View
from games.sentences.players import player_name

register = template.Library()
register.filter(player_name)


@register.filter
def game_title(game: View) -> str:
    return titles.game_title(game["ruleset"], game["ruleset_name"], game["tournament"])
