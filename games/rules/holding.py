"""Commands that wait for their turn, because their senders are nearer than others at the table.

They wait in the game's state. Like a timer, each is carried out by whoever next writes the game,
and dated at its own time. So their order depends on no worker, and a restart loses none.
"""

from typing import Final

from msgspec import to_builtins
from msgspec.structs import replace

from games.rules import commands, engine, lag
from games.rules.state import Held, Status
from games.rules.step import Outcome, Snapshot, Step

# What would leave a held claim with no game to count in.
INTERRUPTIONS: Final = (commands.Pause, commands.Resign, commands.Stop)


def wait_ms(game: Snapshot, seat: int, kind: str) -> int:
    """How long a command of this type is held, if the seat has no other that waits."""
    hold = lag.hold_ms(game, seat)
    return hold if hold and _races(game, seat, kind) else 0


def due_at(game: Snapshot, seat: int, command: commands.Command, now: int) -> int | None:
    """When a command that arrives now is to be carried out. None if that is at once."""
    if own := [each.due_at for each in game.state.held if each.seat == seat]:
        # Whether it races depends on what the earlier ones do, so it is held as if it did.
        at = max(*own, now + lag.hold_ms(game, seat))
    elif wait := wait_ms(game, seat, command.type):
        at = now + wait
    else:
        return None
    return None if _is_nonsense(game, command) else at


def with_held(game: Snapshot, held: Held) -> Snapshot:
    queue = sorted([*game.state.held, held], key=lambda each: each.due_at)
    return replace(game, state=replace(game.state, held=queue))


def without_first(game: Snapshot) -> Snapshot:
    return replace(game, state=replace(game.state, held=game.state.held[1:]))


def stored(command: commands.Command) -> dict[str, object]:
    """In the form that `commands.parse_command` reads."""
    return dict(to_builtins(command))


def release_at(game: Snapshot, held: Held) -> int:
    """A hold ends before the game's next timer, since the command came in time."""
    timer = engine.next_timer(game)
    return min(held.due_at, timer.at - 1) if timer else held.due_at


def next_release(game: Snapshot) -> int | None:
    return release_at(game, game.state.held[0]) if game.state.held else None


def count_wait(step: Step, held: Held) -> None:
    """Note how much of the seat's time for its sets was spent waiting, and not thinking."""
    if step.verdict.outcome is not Outcome.OK:
        return
    waited = max(0, step.now - held.arrived_at)
    for event in step.events:
        if event["type"] in ("set", "called"):
            step.player.held_ms += min(waited, event.get("took_ms", waited))


def _is_nonsense(game: Snapshot, command: commands.Command) -> bool:
    """It is refused whenever it is judged, and may hold any text, which is not to be stored."""
    if isinstance(command, commands.Claim):
        cards, setup = command.cards, game.setup
        return len(cards) != setup.rules.set_size or not set(cards).issubset(setup.deck)
    return isinstance(command, commands.Invalid)


def _races(game: Snapshot, seat: int, kind: str) -> bool:
    rules = game.setup.rules
    if game.board is None or game.state.status is not Status.PLAYING or game.state.pause:
        return False
    if rules.face_down:
        return kind == "flip" and len(game.board.turned_up_by(seat)) == rules.set_size - 1
    # Whoever has called has the table to themselves.
    return kind == ("call" if rules.call_seconds else "claim")
