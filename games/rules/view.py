"""The view: the only form in which a game in play leaves the server."""

import re
from functools import lru_cache
from typing import Any, Final, TypeAlias

from games.rules import lag, pausing
from games.rules.cards import FACE_DOWN
from games.rules.plays import board_for
from games.rules.ruleset import Rules
from games.rules.step import Snapshot
from games.rules.times import iso

View: TypeAlias = dict[str, Any]

_CARD: Final = re.compile(r"\d{4,5}")
_keys_in_force: Final = lru_cache(maxsize=256)(Rules.to_keys)


def make_view(game: Snapshot, *, insider: bool) -> View:
    """A game as a viewer sees it, with its sentences in the reader's language.

    Only an `insider` sees the cards of a sealed game, and nobody those of a paused one.
    """
    setup, state, stakes = game.setup, game.state, game.setup.stakes
    board = game.board or board_for(setup.rules)()
    cards, why_unrated = board.view(game), state.why_unrated
    if _is_masked(game, insider=insider):
        cards = _masked(cards)
        for name in board.sentences(game):
            cards[name] = None
            cards.pop(f"{name}_parts", None)
    return {
        "id": game.id,
        "ruleset": setup.ruleset,
        "ruleset_name": setup.ruleset_name,
        "rules": _keys_in_force(setup.rules),
        "house_rules": setup.house_rules,
        "private": setup.private,
        "rated": setup.rated,
        "rated_asked": setup.rated_asked,
        "unrated_reason": why_unrated and str(why_unrated),
        "sealed": setup.sealed,
        "daily": setup.daily or None,
        "tournament": setup.tournament or None,
        "practice": setup.practice,
        **({"lesson": True, "scores_hidden": setup.scores_hidden} if setup.lesson else {}),
        "arranged": stakes.is_arranged,
        "seats_reserved": stakes.seats_are_reserved,
        "rematch": stakes.allows_rematch,
        "status": state.status,
        "seq": state.seq,
        "host": state.host,
        "keeper_id": setup.keeper_id,
        "starts_at": iso(state.starts_at),
        "started_at": iso(state.started_at),
        "ends_at": iso(game.time_up_at),
        "ended_at": iso(state.ended_at),
        "ending": state.ending,
        "called_off": state.called_off,
        "next_game": state.next_game,
        **({"auto_start": True} if state.starts_with and not state.is_over else {}),
        **pausing.view(game),
        "players": [
            {
                **game.standing(seat),
                "sets": player.sets,
                "wrong": player.wrong,
                "hints": player.hints,
                "resigned": player.resigned,
                "away": player.away_since is not None or player.awaited,
                **({"level": player.mind.level} if player.mind else {}),
                **({"rest_ends_at": iso(player.rest_ends_at)} if player.handicap else {}),
                **lag.player_view(game, seat),
                **board.player_view(game, seat),
            }
            for seat, player in enumerate(state.players)
        ],
        **cards,
    }


def turned_view(game: Snapshot, seat: int) -> View:
    """What one seat sees besides the view: the face-down cards that it has up."""
    board = game.board or board_for(game.setup.rules)()
    turned = {} if game.state.is_over else board.turned_up_by(seat)
    return {
        "seq": game.state.seq,
        "flips": board.player_view(game, seat).get("flips", 0),
        "slots": list(turned),
        "cards": [FACE_DOWN if game.state.pause else card for card in turned.values()],
    }


def sentences_in_view(game: Snapshot, *, insider: bool) -> dict[str, str]:
    """The fields of that view which differ from one language to another."""
    is_masked = _is_masked(game, insider=insider)
    found = game.board.sentences(game) if game.board and not is_masked else {}
    why_unrated = game.state.why_unrated
    return found | {"unrated_reason": why_unrated} if why_unrated else found


def _is_masked(game: Snapshot, *, insider: bool) -> bool:
    return bool(game.state.pause) or (game.setup.stakes.hides_cards_from_watchers and not insider)


def _masked(value: Any) -> Any:
    """Hide every card wherever it stands, so that a field added later is hidden too."""
    if isinstance(value, dict):
        return {name: _masked(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(inner) for inner in value]
    return FACE_DOWN if isinstance(value, str) and _CARD.fullmatch(value) else value
