"""Handicaps: a seat that has one rests for so many seconds after each of its sets."""

from collections import Counter
from collections.abc import Mapping
from typing import Final, TypeAlias

from msgspec.structs import replace

from games.rules import commands
from games.rules.state import Setup
from games.rules.step import Refused, Snapshot, Step
from games.sentences import refusals

# Seconds by holder: see `holders`.
Handicaps: TypeAlias = Mapping[str, int]

_BARRED_AT_REST: Final = (commands.Claim, commands.Call, commands.Flip)


def holders(game: Snapshot) -> list[str]:
    """For each seat, what its player is known by in any room of a series.

    That is a user's id, or for a bot its level and its number among the bots of that level.
    """
    bots: Counter[int] = Counter()
    names = []
    for person, player in zip(game.people, game.state.players, strict=True):
        if player.mind:
            bots[player.mind.level] += 1
            names.append(f"bot {player.mind.level}.{bots[player.mind.level]}")
        else:
            names.append(str(person.user_id))
    return names


def of(game: Snapshot) -> dict[str, int]:
    """The handicaps of those who are seated, and of those whom a room expects."""
    seated = zip(holders(game), game.state.players, strict=True)
    return game.state.handicaps_kept | {who: each.handicap for who, each in seated if each.handicap}


def assign(game: Snapshot, handicaps: Handicaps) -> None:
    """Replace a room's handicaps. Whoever is not seated yet gets theirs on sitting down."""
    # Where people take turns, a rest would only keep the others waiting.
    kept = {} if game.setup.rules.takes_turns else dict(handicaps)
    for who, player in zip(holders(game), game.state.players, strict=True):
        player.handicap = kept.pop(who, 0)
    game.state.handicaps_kept = {who: seconds for who, seconds in kept.items() if seconds}
    mark_house_rules(game)


def mark_house_rules(game: Snapshot) -> None:
    """A handicap makes house rules, and taking the last one away undoes that."""
    otherwise = setup_without(game).house_rules
    has_any = any(player.handicap for player in game.state.players)
    game.state.house_rules_by_handicap = has_any and not otherwise
    if game.setup.house_rules != (has_any or otherwise):
        game.setup = replace(game.setup, house_rules=has_any or otherwise)


def setup_without(game: Snapshot) -> Setup:
    is_changed = game.state.house_rules_by_handicap
    return replace(game.setup, house_rules=False) if is_changed else game.setup


def require_rested(step: Step) -> None:
    if isinstance(step.command, _BARRED_AT_REST) and not step.state.is_over:
        left_ms = (step.player.rest_ends_at or 0) - step.now
        if left_ms > 0:
            raise Refused("resting", refusals.resting(seconds=-(-left_ms // 1000)))


def rest_after_a_set(step: Step) -> None:
    if step.seat is None or not step.player.handicap:
        return
    if step.player.sets > step.before.state.players[step.seat].sets:
        step.player.rest_ends_at = step.now + step.player.handicap * 1000
