"""A pause, during which the cards are hidden and every clock stands.

No clock knows of pauses. A paused game has no timers, and when the pause ends, all its moments
move on by the pause's length, the deal included. So durations, records and replays hold only the
time that was played, and `State.paused_ms` says how much was left out.
"""

from typing import Any, Final

from games.rules import commands
from games.rules.shifting import shift
from games.rules.state import Pause
from games.rules.step import Refused, Snapshot, Step, Timer
from games.rules.times import iso
from games.sentences import refusals

# A pause that nobody ends abandons its game. To go on instead would hand the game to its bots.
LONGEST_MS: Final = 3_600_000
# At one device, nobody else is kept waiting.
LONGEST_AT_ONE_DEVICE_MS: Final = 24 * 3_600_000


def pause(step: Step) -> None:
    state, by_the_site = step.state, isinstance(step.command, commands.Hold)
    if not step.game.setup.stakes.allows_pause:
        raise Refused("no_pause", refusals.no_pause())
    # The site may take over a player's pause.
    if state.pause and (state.pause.seat is None or not by_the_site):
        raise Refused("paused", refusals.paused())
    leave_out_pause(step)
    state.pause = Pause(step.now, None if by_the_site else step.own_seat)
    state.paused_ms = state.paused_ms or 0
    step.tell("paused", seat=state.pause.seat)


def resume(step: Step) -> None:
    if step.state.pause is None:
        raise Refused("not_paused", refusals.not_paused())
    if step.state.pause.seat is None and not isinstance(step.command, commands.Release):
        raise Refused("held", refusals.held())
    leave_out_pause(step)
    step.state.pause = None
    step.tell("resumed", seat=step.seat)


def require_no_pause(step: Step) -> None:
    if step.state.pause:
        raise Refused("paused", refusals.paused())


def leave_out_pause(step: Step) -> None:
    """Move a paused game on to the present, so that the step's move is dated as the pause began."""
    state = step.state
    if state.pause:
        length = step.now - state.pause.stands_at
        shift(step.game, length)
        state.changed_at = state.acted_at = step.now
        state.paused_ms = (state.paused_ms or 0) + length


def timer(game: Snapshot) -> Timer | None:
    if game.state.pause is None:
        return None
    longest = LONGEST_AT_ONE_DEVICE_MS if game.is_at_one_device else LONGEST_MS
    return Timer(game.state.pause.stands_at + longest, commands.Abandon())


def view(game: Snapshot) -> dict[str, Any]:
    state, end = game.state, timer(game)
    may_pause = game.setup.stakes.allows_pause and not game.setup.stakes.is_supervised
    fields: dict[str, Any] = {"paused": bool(end), "may_pause": may_pause}
    if state.paused_ms is not None:
        fields["paused_ms"] = state.paused_ms
    if state.pause and end:
        fields["paused_by"] = state.pause.seat
        fields["paused_at"], fields["pause_ends_at"] = iso(state.pause.stands_at), iso(end.at)
    return fields
