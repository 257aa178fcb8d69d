"""The preview of a game's link: an invitation, a game to watch, or a result."""

from typing import Final

from django.utils.translation import gettext as _

from config.common.direction import isolated
from config.common.templatetags.formats import clock
from games.catalogue.previews import public_ruleset, scene_of
from games.models import Ruleset
from games.play.templatetags.results import solo_figure
from games.previews.content import HIDDEN_TABLE, LinkPreview, Scene, preview_of_site
from games.rules.solo import Measure, solo_result, team_result
from games.rules.state import Setup, Status
from games.rules.step import Snapshot
from games.sentences.players import player_name
from games.titles import game_title

SCORES_SHOWN: Final = 6


def preview_of_game(game: Snapshot) -> LinkPreview:
    if game.setup.classroom:
        return preview_of_site()
    ruleset, figure = public_ruleset(game.setup.ruleset), ""
    variant = {"variant": _public_title(game.setup, ruleset)}
    if game.state.status is Status.WAITING and not game.setup.stakes.seats_are_reserved:
        # Translators: The title of a link in a chat. The variant is such as "Classic".
        title = _("Come and play: %(variant)s") % variant
        description = _("You are invited to a game of SET. Open the link to take a seat.")
    elif game.state.status is Status.FINISHED:
        # Translators: The title of a link in a chat. The variant is such as "Classic".
        title = _("Result: %(variant)s") % variant
        description, figure = _result(game)
    else:
        # Translators: The title of a link in a chat. The variant is such as "Classic".
        title = _("A game on Tercet: %(variant)s") % variant
        description = preview_of_site().description
    # Under a seal, even cards that only illustrate the rules would be taken for the real ones.
    scene = Scene(HIDDEN_TABLE, figure) if game.setup.sealed else scene_of(ruleset, figure)
    return LinkPreview(title, description, scene)


def _public_title(setup: Setup, ruleset: Ruleset | None) -> str:
    """Only a daily keeps its own title. That of another game may name a private event."""
    if ruleset is None:
        return "SET"
    if setup.daily:
        return isolated(game_title(setup.ruleset, setup.ruleset_name, None))
    return isolated(ruleset.shown_name)


def _result(game: Snapshot) -> tuple[str, str]:
    """A sentence, and the figure for the picture."""
    if result := solo_result(game) or team_result(game):
        # Translators: The result is a time, or such as "14 turns".
        text = _("The result to beat is %(result)s.") % {"result": solo_figure(result)}
        return text, clock(result.time_ms) if result.measure is Measure.TIME else ""
    players = game.state.players
    if len(players) == 1 or game.is_team_game:
        return preview_of_site().description, ""
    in_order = sorted(players, key=lambda each: each.rank or 0)[:SCORES_SHOWN]
    scores = " : ".join(str(each.score) for each in in_order)
    winners = [who for who, each in zip(game.people, players, strict=True) if each.rank == 1]
    if game.setup.private or len(winners) != 1:
        return _("The game ended %(scores)s.") % {"scores": isolated(scores)}, scores
    parts = {"name": isolated(player_name(winners[0].name)), "scores": isolated(scores)}
    # Translators: The scores are such as "15 : 9".
    return _("The game ended %(scores)s, and the winner is %(name)s.") % parts, scores
