"""Plans the bots' moves and makes them when due. Plans are stored, so a restart loses none."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.bots import looking, peeking, remembering
from games.bots.levels import LEVELS, Level
from games.rules import commands, engine, holding
from games.rules.ruleset import Rules
from games.rules.state import Mind, Plan, Status
from games.rules.step import Event, Refused, Snapshot, Step
from games.rules.view import View, make_view


def react(step: Step, chance: Random) -> None:
    """Let each bot plan its next move, after a change to the game."""
    minds = _minds(step.game)
    if minds and not isinstance(step.command, commands.Notice):
        view = make_view(step.game, insider=True)
        for seat, mind in minds:
            seen, events = _as_seen_by(seat, step, view)
            think(mind, LEVELS[mind.level], seat, seen, events, step.rules, step.now, chance)
            _wait_out_rest(mind, step.state.players[seat].rest_ends_at)


def _as_seen_by(seat: int, step: Step, view: View) -> tuple[View, list[Event]]:
    """The public view and events, with what this seat alone has turned up."""
    if not step.rules.face_down or step.game.board is None:
        return view, step.events
    own = [{"type": "flipped", **step.fields()}] if step.shown and step.seat == seat else []
    return view | {"turned": step.game.board.turned_up_by(seat)}, [*own, *step.events]


def think(
    mind: Mind,
    level: Level,
    seat: int,
    view: View,
    events: Sequence[Event],
    rules: Rules,
    now: int,
    chance: Random,
) -> None:
    if rules.takes_turns:
        remembering.watch(mind, level, events, chance)
        plan = remembering.plan
    elif rules.face_down:
        peeking.watch(mind, level, seat, events, chance)
        plan = peeking.plan
    else:
        looking.watch(mind, seat, events, now)
        plan = looking.plan
    mind.plan = plan(mind, level, seat, view, rules, now, chance)


def _wait_out_rest(mind: Mind, rest_ends_at: int | None) -> None:
    if rest_ends_at and mind.plan and mind.plan.type != "more_cards":
        mind.plan = replace(mind.plan, at=max(mind.plan.at, rest_ends_at + looking.REACTION_MS))


def next_move_at(game: Snapshot) -> int | None:
    return min((at for at, _, _ in _planned(game)), default=None)


def move_if_due(game: Snapshot, now: int, held_until: int = 0) -> Step | None:
    """Make the earliest planned move, if its time has come.

    The move is dated now, and not when it was planned, so an outage gives a bot no lead.
    A hold that would last until `held_until`, or less, is cut short.
    """
    latest = max(now, held_until)
    due = [(at, seat, plan) for at, seat, plan in _planned(game) if plan.at <= now and at <= latest]
    if not due:
        return None
    _, seat, plan = min(due)
    try:
        return engine.apply(game, command_for(plan), now, game.people[seat], seat=seat)
    except Refused:
        # A plan that the rules refuse must not fail other people's moves. The bot plans anew.
        step = engine.apply(game, commands.Refresh(), now, None)
        dict(_minds(step.game))[seat].plan = None
        return step


def command_for(plan: Plan) -> commands.Command:
    return commands.parse_command({"type": plan.type, "cards": plan.cards, "slot": plan.slot})


def _planned(game: Snapshot) -> list[tuple[int, int, Plan]]:
    """When, by which seat and what. A bot has no lag, so it is held as the nearest player is."""
    plans = [(seat, mind.plan) for seat, mind in _minds(game) if mind.plan]
    return [(plan.at + holding.wait_ms(game, seat, plan.type), seat, plan) for seat, plan in plans]


def _minds(game: Snapshot) -> list[tuple[int, Mind]]:
    is_running = game.state.status is Status.PLAYING and not game.state.pause
    players = game.state.players if is_running else ()
    return [(seat, player.mind) for seat, player in enumerate(players) if player.mind]
