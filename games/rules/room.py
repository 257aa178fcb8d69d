"""The waiting room: who sits down, who is host, and when the cards are dealt."""

from itertools import chain, count
from typing import Final

from msgspec.structs import replace

from games.rules import commands, handicaps
from games.rules.plays import board_for
from games.rules.state import Ending, Mind, Person, Player, Status
from games.rules.step import Refused, Snapshot, Step, Timer
from games.sentences import refusals
from games.sentences.players import BOT_NAMES as BOT_NAMES

RATED_COUNTDOWN_SECONDS: Final = 3
# The last to agree to a rematch has yet to load its page.
REMATCH_COUNTDOWN_SECONDS: Final = 5
# Long enough for a host on a phone to switch apps, send the link and come back.
HOST_GRACE_MS: Final = 60_000

# A deal that waits for a player counts down so long again.
DEAL_PUT_OFF_MS: Final = 5000

MOST_BOTS: Final = 8

# What can be asked only before the deal.
COMMANDS: Final = (
    commands.Join,
    commands.Leave,
    commands.Remove,
    commands.AddBot,
    commands.Handicap,
    commands.SetHandicaps,
    commands.Start,
    commands.Configure,
    commands.Away,
    commands.Back,
)


def play(step: Step, command: commands.Command) -> None:  # noqa: C901 (a case for each command)
    match command:
        case commands.Join():
            join(step)
            _start_if_all_agree(step)
        case commands.Leave():
            _leave(step)
        case commands.Remove(seat=seat):
            _remove(step, seat)
        case commands.AddBot(level=level):
            _add_bot(step, level)
        case commands.Handicap() | commands.SetHandicaps():
            _change_handicaps(step, command)
        case commands.Start(countdown=countdown):
            _start(step, countdown)
        case commands.Deal():
            _deal_or_wait(step)
        case commands.Configure():
            _configure(step, command)
        case commands.Away() | commands.Back():
            _mark(step, away=isinstance(command, commands.Away))
            _start_if_all_agree(step)
        case commands.PassHost():
            _pass_host(step)
        case _:
            raise Refused("not_started", refusals.not_started())


def timer(game: Snapshot) -> Timer | None:
    state = game.state
    if state.starts_at is not None:
        return Timer(state.starts_at, commands.Deal())
    if state.host is not None and any(player.is_here for player in state.players):
        away_since = state.players[state.host].away_since
        if away_since is not None:
            return Timer(max(away_since, state.acted_at) + HOST_GRACE_MS, commands.PassHost())
    return None


def _deal_or_wait(step: Step) -> None:
    """A busy server may not yet have sent a player their page, which must not cost them sets."""
    state = step.state
    latest = (state.deal_planned_at or 0) + state.deal_patience_ms
    if step.now < latest and any(each.awaited and not each.forfeits for each in state.players):
        state.starts_at = min(step.now + DEAL_PUT_OFF_MS, latest)
        step.tell("countdown")
    else:
        deal(step)


def deal(step: Step) -> None:
    state = step.state
    state.status, state.starts_at, state.started_at = Status.PLAYING, None, step.now
    state.acted_at, state.starts_with, state.handicaps_kept = step.now, [], {}
    for player in state.players:
        player.away_since = None
    step.tell("started")
    step.game.board = board_for(step.rules).deal(step)


def join(step: Step) -> None:
    if step.seat is not None:
        raise Refused("already_seated", refusals.already_seated())
    setup = step.game.setup
    is_reserved = setup.stakes.seats_are_reserved or step.state.was_seated_by_the_site
    if step.sender is None or setup.keeper_id or is_reserved:
        raise Refused("seats_reserved", refusals.seats_reserved())
    if step.sender.classroom not in ("", setup.classroom):
        raise Refused("seats_reserved", refusals.seats_reserved())
    if step.sender.user_id in step.state.removed_users:
        raise Refused("removed", refusals.you_were_removed())
    _sit_down(step, step.sender)


def admit(step: Step) -> None:
    if step.seat is not None or step.sender is None:
        raise Refused("already_seated", refusals.already_seated())
    _sit_down(step, step.sender)
    step.player.awaited = True


def _sit_down(step: Step, person: Person) -> None:
    _require_room(step)
    step.seat = len(step.state.players)
    _seat(step, person, Player(came_late=step.game.board is not None))
    step.tell("joined", seat=step.seat)
    if step.state.host is None:
        step.state.host = step.seat


def _add_bot(step: Step, level: int) -> None:
    _require_host(step)
    _require_no_countdown(step)
    _require_room(step)
    if step.game.setup.stakes.seats_are_reserved:
        raise Refused("seats_reserved", refusals.seats_reserved())
    if sum(player.mind is not None for player in step.state.players) >= MOST_BOTS:
        raise Refused("too_many_bots", refusals.too_many_bots(most=MOST_BOTS))
    plain, taken = BOT_NAMES[level - 1], {person.name for person in step.game.people}
    name = next(
        each for each in chain([plain], (f"{plain} {n}" for n in count(2))) if each not in taken
    )
    _seat(step, Person(None, name, "bot"), Player(mind=Mind(level)))
    step.tell("joined", seat=len(step.game.people) - 1)


def _seat(step: Step, person: Person, player: Player) -> None:
    step.state.players.append(player)
    step.game.people.append(person)
    if step.state.handicaps_kept:
        player.handicap = step.state.handicaps_kept.pop(handicaps.holders(step.game)[-1], 0)
        handicaps.mark_house_rules(step.game)


def _require_room(step: Step) -> None:
    most = step.rules.max_players
    if isinstance(step.command, commands.JoinIfRoom):
        most = min(most, step.command.most)
    if len(step.state.players) >= most:
        raise Refused("game_full", refusals.game_full(most=most))


def _require_host(step: Step) -> None:
    if step.own_seat != step.state.host:
        raise Refused("not_host", refusals.not_host())


def _require_no_countdown(step: Step) -> None:
    if step.state.starts_at is not None:
        raise Refused("already_started", refusals.already_starting())


def _leave(step: Step) -> None:
    if step.game.setup.keeper_id and step.seat is not None:
        step.end(Ending.ABANDONED)
    else:
        _vacate(step, step.own_seat, "left")


def _remove(step: Step, seat: int) -> None:
    _require_host(step)
    step.require_fresh_look(refusals.seats_changed())
    if seat >= len(step.state.players) or seat == step.seat:
        raise Refused("bad_seat", refusals.no_other_player_there(seat=seat))
    if step.game.people[seat].kind == "local":
        raise Refused("seats_reserved", refusals.shared_seats_fixed())
    if (user_id := step.game.people[seat].user_id) is not None:
        step.state.removed_users.append(user_id)
    _vacate(step, seat, "removed")


def _vacate(step: Step, seat: int, event: str) -> None:
    """Empty a seat. Those after it move up, so seats are always numbered without gaps."""
    state = step.state
    if step.game.setup.stakes.is_arranged or state.was_seated_by_the_site:
        raise Refused("seats_reserved", refusals.seats_fixed())
    step.tell(event, name=step.name_of(seat))
    # Leaving and coming back sheds no handicap.
    if state.players[seat].handicap and not state.players[seat].mind:
        state.handicaps_kept[handicaps.holders(step.game)[seat]] = state.players[seat].handicap
    del state.players[seat], step.game.people[seat]
    handicaps.mark_house_rules(step.game)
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
    """The new host is the person who has sat longest, preferring one who is not away."""
    players = step.state.players
    people = [seat for seat, player in enumerate(players) if player.mind is None]
    step.state.host = min(people, key=lambda seat: not players[seat].is_here)
    step.tell("host", seat=step.state.host)


def _mark(step: Step, *, away: bool) -> None:
    if away == (step.player.away_since is not None) or step.game.setup.keeper_id:
        raise Refused("no_change", refusals.already_away() if away else refusals.already_here())
    step.player.away_since = step.now if away else None


def _start(step: Step, countdown: float) -> None:
    _require_host(step)
    _require_no_countdown(step)
    if len(step.state.players) < step.rules.min_players:
        raise Refused("too_few_players", refusals.too_few_players(fewest=step.rules.min_players))
    if step.game.setup.rated:
        countdown = max(countdown, RATED_COUNTDOWN_SECONDS)
    if countdown:
        step.state.starts_at = step.now + round(countdown * 1000)
        step.tell("countdown")
    else:
        deal(step)


def _start_if_all_agree(step: Step) -> None:
    state = step.state
    seated = zip(step.game.people, state.players, strict=True)
    here = {person.user_id for person, player in seated if player.is_here}
    all_agree = state.starts_with and here.issuperset(state.starts_with)
    if all_agree and state.starts_at is None and len(state.players) >= step.rules.min_players:
        state.starts_at = step.now + REMATCH_COUNTDOWN_SECONDS * 1000
        step.tell("countdown")


def _change_handicaps(step: Step, command: commands.Handicap | commands.SetHandicaps) -> None:
    _require_host(step)
    _require_no_countdown(step)
    if step.game.setup.stakes.seats_are_reserved or step.state.was_seated_by_the_site:
        raise Refused("rules_fixed", refusals.rules_fixed())
    if step.rules.takes_turns:
        raise Refused("not_in_these_rules", refusals.no_handicap_in_turns())
    if step.game.setup.rated_asked:
        # "Play again" agreed to a rated game.
        step.state.starts_with = []
    if isinstance(command, commands.SetHandicaps):
        handicaps.assign(step.game, command.handicaps)
        step.tell("configured")
        return
    step.require_fresh_look(refusals.seats_changed())
    if command.seat >= len(step.state.players):
        raise Refused("bad_seat", refusals.seat_empty(seat=command.seat))
    step.state.players[command.seat].handicap = command.seconds
    handicaps.mark_house_rules(step.game)
    step.tell("handicap", seat=command.seat, seconds=command.seconds)


def _configure(step: Step, command: commands.Configure) -> None:
    _require_host(step)
    _require_no_countdown(step)
    if step.game.setup.sealed:
        raise Refused("rules_fixed", refusals.rules_fixed())
    setup = command.setup or handicaps.setup_without(step.game)
    most, seated = setup.rules.max_players, len(step.state.players)
    if seated > most:
        raise Refused("game_full", refusals.too_many_seated(most=most, seated=seated))
    private = step.game.setup.private if command.private is None else command.private
    keeper_id = step.game.setup.keeper_id
    if keeper_id and not setup.rules.takes_turns:
        raise Refused("needs_turns", refusals.needs_turns())
    rated = step.game.setup.rated_asked if command.rated is None else command.rated
    if setup.rules != step.rules or rated != step.game.setup.rated_asked:
        # This is no longer the game that "Play again" agrees to.
        step.state.starts_with = []
    step.game.setup = replace(
        setup,
        private=private or bool(keeper_id),
        rated_asked=rated and not keeper_id,
        keeper_id=keeper_id,
    ).kept_in(step.game.setup.classroom)
    step.state.house_rules_by_handicap = False
    handicaps.assign(step.game, handicaps.of(step.game))
    step.tell("configured")
