"""The waiting room: who sits down, who is host, and when the cards are dealt."""

from itertools import chain, count
from typing import Final

from msgspec.structs import replace

from games.rules import commands
from games.rules.plays import BOARDS
from games.rules.state import Ending, Mind, Person, Player, Status
from games.rules.step import Refused, Snapshot, Step, Timer
from games.rules.words import counted

RATED_COUNTDOWN_SECONDS: Final = 3
# Long enough for a host on a phone to switch apps, send the link and come back.
HOST_GRACE_MS: Final = 60_000

BOT_NAMES: Final = ("Beginner bot", "Casual bot", "Strong bot", "Expert bot")
MOST_BOTS: Final = 8

# What can be asked only before the deal.
COMMANDS: Final = (
    commands.Join,
    commands.Leave,
    commands.Remove,
    commands.AddBot,
    commands.Start,
    commands.Configure,
    commands.Away,
    commands.Back,
)


def play(step: Step, command: commands.Command) -> None:
    match command:
        case commands.Join():
            join(step)
        case commands.Leave():
            _leave(step)
        case commands.Remove(seat=seat):
            _remove(step, seat)
        case commands.AddBot(level=level):
            _add_bot(step, level)
        case commands.Start(countdown=countdown):
            _start(step, countdown)
        case commands.Deal():
            deal(step)
        case commands.Configure():
            _configure(step, command)
        case commands.Away() | commands.Back():
            _mark(step, away=isinstance(command, commands.Away))
        case commands.PassHost():
            _pass_host(step)
        case _:
            raise Refused("not_started", "The game has not started yet.")


def timer(game: Snapshot) -> Timer | None:
    state = game.state
    if state.starts_at is not None:
        return Timer(state.starts_at, commands.Deal())
    if state.host is not None and any(player.is_here for player in state.players):
        away_since = state.players[state.host].away_since
        if away_since is not None:
            return Timer(max(away_since, state.acted_at) + HOST_GRACE_MS, commands.PassHost())
    return None


def deal(step: Step) -> None:
    state = step.state
    state.status, state.starts_at, state.started_at = Status.PLAYING, None, step.now
    state.acted_at = step.now
    for player in state.players:
        player.away_since = None
    step.tell("started")
    step.game.board = BOARDS[step.rules.play].deal(step)


def join(step: Step) -> None:
    if step.seat is not None:
        raise Refused("already_seated", "You already have a seat in this game.")
    setup = step.game.setup
    if step.sender is None or setup.keeper_id or setup.stakes.seats_are_reserved:
        raise Refused("seats_reserved", "The seats in this game are reserved.")
    if step.sender.user_id in step.state.removed_users:
        raise Refused("removed", "The host removed you from this game.")
    _require_room(step)
    step.seat = len(step.state.players)
    step.state.players.append(Player())
    step.game.people.append(step.sender)
    step.tell("joined", seat=step.seat)
    if step.state.host is None:
        step.state.host = step.seat


def _add_bot(step: Step, level: int) -> None:
    _require_host(step)
    _require_no_countdown(step)
    _require_room(step)
    if step.game.setup.stakes.seats_are_reserved:
        raise Refused("seats_reserved", "The seats in this game are reserved.")
    if sum(player.mind is not None for player in step.state.players) >= MOST_BOTS:
        raise Refused("too_many_bots", f"A game has {MOST_BOTS} bots at most.")
    plain, taken = BOT_NAMES[level - 1], {person.name for person in step.game.people}
    name = next(
        each for each in chain([plain], (f"{plain} {n}" for n in count(2))) if each not in taken
    )
    step.state.players.append(Player(mind=Mind(level)))
    step.game.people.append(Person(None, name, "bot"))
    step.tell("joined", seat=len(step.game.people) - 1)


def _require_room(step: Step) -> None:
    most = step.rules.max_players
    if isinstance(step.command, commands.JoinIfRoom):
        most = min(most, step.command.most)
    if len(step.state.players) >= most:
        raise Refused("game_full", f"This game is for {counted(most, 'player')}.")


def _require_host(step: Step) -> None:
    if step.own_seat != step.state.host:
        raise Refused("not_host", "Only the host can do that.")


def _require_no_countdown(step: Step) -> None:
    if step.state.starts_at is not None:
        raise Refused("already_started", "The game is already starting.")


def _leave(step: Step) -> None:
    if step.game.setup.keeper_id and step.seat is not None:
        step.end(Ending.ABANDONED)
    else:
        _vacate(step, step.own_seat, "left")


def _remove(step: Step, seat: int) -> None:
    _require_host(step)
    step.require_fresh_look("The seats have changed. Look again.")
    if seat >= len(step.state.players) or seat == step.seat:
        raise Refused("bad_seat", f"No other player sits in seat {seat}.")
    if step.game.people[seat].kind == "local":
        raise Refused("seats_reserved", "In pass and play, the seats are fixed.")
    if (user_id := step.game.people[seat].user_id) is not None:
        step.state.removed_users.append(user_id)
    _vacate(step, seat, "removed")


def _vacate(step: Step, seat: int, event: str) -> None:
    """Empty a seat. Those after it move up, so seats are always numbered without gaps."""
    state = step.state
    if step.game.setup.stakes.is_arranged:
        raise Refused("seats_reserved", "The seats in this game are fixed.")
    step.tell(event, name=step.name_of(seat))
    del state.players[seat], step.game.people[seat]
    step.move_on()
    if len(state.players) < step.rules.min_players:
        state.starts_at = None
    if all(player.mind for player in state.players):
        state.host = None
        step.end(Ending.ABANDONED)
    elif state.host == seat:
        _pass_host(step)
    elif state.host is not None and state.host > seat:
        state.host -= 1


def _pass_host(step: Step) -> None:
    """To whoever has sat longest, among those who are here."""
    players = step.state.players
    people = [seat for seat, player in enumerate(players) if player.mind is None]
    step.state.host = min(people, key=lambda seat: not players[seat].is_here)
    step.tell("host", seat=step.state.host)


def _mark(step: Step, *, away: bool) -> None:
    if away == (step.player.away_since is not None) or step.game.setup.keeper_id:
        raise Refused("no_change", f"You are already marked as {'away' if away else 'here'}.")
    step.player.away_since = step.now if away else None


def _start(step: Step, countdown: float) -> None:
    _require_host(step)
    _require_no_countdown(step)
    if len(step.state.players) < step.rules.min_players:
        needed = counted(step.rules.min_players, "player")
        raise Refused("too_few_players", f"This game needs at least {needed}.")
    if step.game.setup.rated:
        countdown = max(countdown, RATED_COUNTDOWN_SECONDS)
    if countdown:
        step.state.starts_at = step.now + round(countdown * 1000)
        step.tell("countdown")
    else:
        deal(step)


def _configure(step: Step, command: commands.Configure) -> None:
    _require_host(step)
    _require_no_countdown(step)
    if step.game.setup.sealed:
        raise Refused("rules_fixed", "The rules of this game are fixed.")
    setup = command.setup or step.game.setup
    most, seated = setup.rules.max_players, len(step.state.players)
    if seated > most:
        raise Refused(
            "game_full", f"Those rules are for {counted(most, 'player')}, and {seated} are seated."
        )
    private = step.game.setup.private if command.private is None else command.private
    keeper_id = step.game.setup.keeper_id
    if keeper_id and not setup.rules.takes_turns:
        raise Refused("needs_turns", "Only a game with turns can be played on one device.")
    rated = step.game.setup.rated_asked if command.rated is None else command.rated
    step.game.setup = replace(
        setup,
        private=private or bool(keeper_id),
        rated_asked=rated and not keeper_id,
        keeper_id=keeper_id,
    )
    step.tell("configured")
