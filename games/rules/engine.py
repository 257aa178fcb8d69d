"""From (game, command, time) to (game, verdict, events), for every way of playing."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from games.rules import commands, handicaps, pausing, room
from games.rules.state import Ending, Person, Player, Setup, State, Status
from games.rules.step import Board, Refused, Snapshot, Step, Timer
from games.sentences import refusals

IDLE_MS: Final = 15 * 60_000
IDLE_ALONE_MS: Final = 24 * 3_600_000


def open_room(game_id: str, setup: Setup, people: list[Person], now: int) -> Snapshot:
    """A waiting room in which the first person is the host."""
    players = [Player() for _ in people]
    state = State(changed_at=now, acted_at=now, host=0 if people else None, players=players)
    return Snapshot(id=game_id, setup=setup, people=people, state=state)


def apply(
    game: Snapshot,
    command: commands.Command,
    now: int,
    sender: Person | None,
    *,
    seat: int | None = None,
) -> Step:
    """Carry out a command, or raise `Refused`. Either way `game` stays as it was.

    A bot, which has no user id to be found by, gives its `seat`.
    """
    step = Step(
        game, command, now, _seat_of(game, command, sender) if seat is None else seat, sender
    )
    is_bots = sender is not None and sender.kind == "bot"
    if not (is_bots or isinstance(command, commands.Notice | commands.Back)):
        step.state.acted_at = step.now
    _dispatch(step)
    # A refresh may stand for a seat that has passed to another account.
    if isinstance(command, commands.Seal) or (
        game.setup.stakes.hides_cards_from_watchers
        and (isinstance(command, commands.Refresh) or step.game.people != game.people)
    ):
        step.state.access_seq = step.state.seq
    return step


def next_timer(game: Snapshot) -> Timer | None:
    """The next thing that the clock will do. Every game that is not over has one."""
    state = game.state
    if state.is_over:
        return None
    if state.pause:
        return pausing.timer(game)
    if game.board is None:
        own, last = room.timer(game), Timer(state.acted_at + IDLE_MS, commands.Abandon())
    elif game.time_up_at is not None:
        own, last = game.board.timer(game), Timer(game.time_up_at, commands.TimeUp())
    else:
        idle_ms = IDLE_MS if len(state.players) > 1 else IDLE_ALONE_MS
        own, last = game.board.timer(game), Timer(state.acted_at + idle_ms, commands.Abandon())
    return min(filter(None, (own, last, _forfeit(game))), key=lambda timer: timer.at)


def _forfeit(game: Snapshot) -> Timer | None:
    state = game.state
    for seat, player in enumerate(state.players):
        if player.forfeits and not player.resigned and state.started_at is not None:
            return Timer(state.started_at, commands.Resign(), seat)
    for seat, player in enumerate(state.players if state.grace_ms else ()):
        if player.awaited and not player.resigned and state.started_at is not None:
            return Timer(state.started_at + state.grace_ms, commands.Resign(), seat)
    return None


def run_clock(game: Snapshot, now: int) -> Iterator[Step]:
    """Fire each timer that is due, so that a late sweeper changes no outcome."""
    while (timer := next_timer(game)) and timer.at <= now:
        # A timer fires at its own time. Only a deal waits: nobody saw the cards any earlier.
        at = now if isinstance(timer.command, commands.Deal) else timer.at
        step = Step(game, timer.command, at, timer.seat, None)
        _dispatch(step)
        game = step.game
        yield step


def is_move(step: Step) -> bool:
    """Whether a step belongs in the game's record."""
    return step.before.state.status is Status.PLAYING and not isinstance(
        step.command, commands.Notice
    )


def _seat_of(game: Snapshot, command: commands.Command, sender: Person | None) -> int | None:
    if sender is None or sender.user_id is None:
        return None
    named = command.seat if isinstance(command, commands.ForSeat) else None
    if sender.user_id == game.setup.keeper_id:
        seat = _seat_for_keeper(game, command, named)
        if (
            seat is not None
            and game.state.players[seat].mind
            and not isinstance(command, commands.Notice)
        ):
            raise Refused("bad_seat", refusals.bot_moves_itself())
        return seat
    own = game.seat_of(sender.user_id)
    if own is not None and named not in (None, own):
        raise Refused("bad_seat", refusals.not_your_seat())
    return own


def _seat_for_keeper(game: Snapshot, command: commands.Command, named: int | None) -> int | None:
    if named is not None:
        if named >= len(game.people):
            raise Refused("bad_seat", refusals.seat_empty(seat=named))
        return named
    if isinstance(command, commands.Announce | commands.Resign):
        raise Refused("bad_seat", refusals.seat_needed())
    return game.board.seat_to_move() if game.board else game.state.host


def _dispatch(step: Step) -> None:
    match command := step.command:
        case commands.Invalid():
            raise Refused(command.code, command.detail)
        case commands.TimeUp() | commands.Abandon():
            pausing.leave_out_pause(step)
            step.end(Ending.TIME_UP if isinstance(command, commands.TimeUp) else Ending.ABANDONED)
        case commands.Stop():
            _stop(step)
        case commands.Admit():
            _admit(step)
        case commands.Notice() if not isinstance(command, room.COMMANDS):
            _take_notice(step, command)
        case _ if step.state.status is Status.WAITING:
            room.play(step, command)
        case commands.Join() if step.rules.late_join and not step.state.is_over:
            pausing.require_no_pause(step)
            room.join(step)
        case _:
            _play(step, command)


def _take_notice(step: Step, notice: commands.Notice) -> None:
    match notice:
        case commands.CallOff():
            _call_off(step)
        case commands.Arrive():
            _arrive(step)
        case commands.Forfeit():
            _forfeit_at_the_deal(step)
        case commands.Seal():
            step.game.setup = replace(step.game.setup, sealed=notice.sealed)
        case commands.NextGame():
            _link_next_game(step, notice.game_id)


def _play(step: Step, command: commands.Command) -> None:
    board = step.game.board
    if board is None or isinstance(command, room.COMMANDS):
        if step.state.is_over:
            raise Refused("game_over", refusals.game_over())
        raise Refused("already_started", refusals.already_started())
    _require_no_supervisor(step)
    needs_no_seat = isinstance(command, commands.Timeout | commands.Hold | commands.Release)
    if not needs_no_seat and step.player.resigned:
        raise Refused("resigned", refusals.you_resigned())
    # A claim has its own order of verdicts, in which the end of the game comes second.
    if not isinstance(command, commands.Claim):
        step.require_game_on()
    match command:
        case commands.Pause():
            pausing.pause(step)
        case commands.Resume():
            pausing.resume(step)
        case commands.Resign():
            _resign(step, board)
        case _:
            pausing.require_no_pause(step)
            handicaps.require_rested(step)
            board.play(step, command)
            handicaps.rest_after_a_set(step)


def _resign(step: Step, board: Board) -> None:
    if not isinstance(step.command, commands.Withdraw):
        pausing.require_no_pause(step)
    pausing.leave_out_pause(step)
    step.player.resigned = True
    step.tell("resigned", seat=step.seat)
    if not step.game.has_enough_players_left:
        step.end(Ending.RESIGNED)
    else:
        board.after_resignation(step)
    if step.state.pause:
        # It may have completed an agreement on more cards, which stay hidden like the others.
        step.events = [event for event in step.events if "cards" not in event]


def _require_no_supervisor(step: Step) -> None:
    # By the exact type, since the site's own commands are subclasses. The clock has no sender.
    is_players_own = step.sender and type(step.command) in (commands.Pause, commands.Resign)
    if is_players_own and step.game.setup.stakes.is_supervised:
        raise Refused("teacher_only", refusals.left_to_the_teacher())


def _stop(step: Step) -> None:
    if step.game.board is None:
        _call_off(step)
        return
    step.require_game_on()
    pausing.leave_out_pause(step)
    step.end(Ending.STOPPED)


def _admit(step: Step) -> None:
    step.require_game_on()
    pausing.leave_out_pause(step)
    room.admit(step)
    if step.game.board:
        step.player.admitted_at = step.now
        step.game.board.after_admission(step)


def _call_off(step: Step) -> None:
    step.require_game_on()
    step.state.called_off = True
    if step.game.board is None:
        step.end(Ending.ABANDONED)


def _arrive(step: Step) -> None:
    if not step.player.awaited or step.player.resigned or step.state.is_over:
        raise Refused("no_change", refusals.not_awaited())
    step.player.awaited = False


def _forfeit_at_the_deal(step: Step) -> None:
    if step.state.status is not Status.WAITING:
        raise Refused("already_started", refusals.already_started())
    step.player.forfeits = True


def _link_next_game(step: Step, game_id: str) -> None:
    if step.state.next_game == game_id:
        raise Refused("no_change", refusals.next_game_open())
    step.state.next_game = game_id
    step.tell("again", seat=step.seat)
