"""Opens new games."""

import secrets
from collections.abc import Mapping, Sequence

from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string
from msgspec.structs import replace

from accounts.chat import feed
from accounts.models import User
from config.common.clock import now_ms
from config.common.limits import Limit
from games.models import GAME_ID_LENGTH, Game, Ruleset
from games.play import eligibility, series, store
from games.play.chat import GameChat
from games.play.write import Submission
from games.play.writer import submit, submit_all
from games.rules import commands, engine, handicaps
from games.rules.cards import Card
from games.rules.dealing import make_deck
from games.rules.errors import RulesError
from games.rules.handicap_offer import offered_handicaps
from games.rules.handicaps import Handicaps
from games.rules.state import Person, Setup
from games.rules.step import Outcome, Refused, Snapshot
from games.rules.validation import validate_rules
from games.sentences import refusals

COUNTDOWN_SECONDS = 3


class NoSeatLeft(Refused):
    """The next game is full or has started. It can still be watched."""

    def __init__(self, code: str, detail: str, game_id: str) -> None:
        super().__init__(code, detail)
        self.game_id = game_id


def make_setup(
    ruleset: Ruleset,
    house_rules: Mapping[str, object] | None = None,
    first_cards: Sequence[Card] = (),
    *,
    private: bool = False,
    rated: bool = False,
) -> Setup:
    """Raises `RulesError` if the house rules or the cards cannot work."""
    rules = ruleset.rules
    if house_rules:
        rules = validate_rules(house_rules, ruleset.keys, deck_given=bool(first_cards))
    changed = bool(house_rules or first_cards)
    return Setup(
        ruleset=ruleset.slug,
        ruleset_name=ruleset.name,
        rules=rules,
        deck=make_deck(rules, secrets.SystemRandom(), first_cards),
        house_rules=changed,
        private=private,
        rated_asked=rated,
    )


def open_game(
    host: User,
    setup: Setup,
    *,
    people: Sequence[Person] = (),
    previous: str | None = None,
    starts_with: Sequence[int] = (),
    rests: Handicaps | None = None,
) -> Snapshot:
    Limit.NEW_GAMES.spend(host.pk)
    game = _room(setup, list(people) or [store.person_of(host)], rests or {})
    game.state.starts_with = list(starts_with)
    with transaction.atomic():
        store.insert([game], previous=previous)
    return game


def open_reserved(
    tables: Sequence[tuple[Setup, list[Person]]],
    countdown: int,
    grace_seconds: int | None = None,
    *,
    rests: Mapping[int, int] | None = None,
) -> list[str]:
    """Stores the games of `reserve`, and returns their ids. Call it inside a transaction."""
    games = reserve(tables, countdown, grace_seconds, rests=rests)
    store.insert(games)
    return [game.id for game in games]


def reserve(
    tables: Sequence[tuple[Setup, list[Person]]],
    countdown: int,
    grace_seconds: int | None = None,
    *,
    rests: Mapping[int, int] | None = None,
) -> list[Snapshot]:
    """Games that the site arranges, already on their way but not yet stored.

    With `grace_seconds`, a player who has not come by that long after the deal forfeits.
    `rests` are handicaps, in seconds by user id.
    """
    by_holder = {str(user_id): seconds for user_id, seconds in (rests or {}).items()}
    rooms = [_room(setup, people, by_holder) for setup, people in tables]
    start, now = commands.Start(countdown), now_ms()
    games = [engine.apply(room, start, now, room.people[0]).game for room in rooms]
    for game in games:
        game.state.grace_ms = (grace_seconds or 0) * 1000
        for player in game.state.players:
            player.awaited = bool(grace_seconds) or game.setup.stakes.is_supervised
    return games


def _room(setup: Setup, people: list[Person], rests: Handicaps) -> Snapshot:
    setup = setup.kept_in(_classroom_for(setup, people))
    game = engine.open_room(get_random_string(GAME_ID_LENGTH), setup, people, now_ms())
    handicaps.assign(game, rests)
    eligibility.judge(game)
    return game


def _classroom_for(setup: Setup, people: list[Person]) -> str:
    """Pupils make a game their class's. To seat a teacher with them, name the class in `setup`."""
    classrooms = {each.classroom for each in people if each.user_id}
    if setup.classroom:
        classrooms = (classrooms - {""}) | {setup.classroom}
    if len(classrooms) > 1:
        raise Refused("seats_reserved", refusals.seats_reserved())
    return classrooms.pop() if classrooms else ""


def add_bots(game: Snapshot, host: User, levels: Sequence[int]) -> None:
    submit_all([Submission(game.id, commands.AddBot(n), store.person_of(host)) for n in levels])


def start_soon(game: Snapshot, host: User) -> None:
    """For a game that waits for nobody."""
    submit(Submission(game.id, commands.Start(COUNTDOWN_SECONDS), store.person_of(host)))


def play_again(game: Snapshot, user: User, *, auto_start: bool = False, even: bool = False) -> str:
    """Seat a player in the game that follows this one, and return its id.

    The first to ask opens it, as its host. If they ask for `auto_start`, it starts by itself once
    all who played are in it. One whom the others have left for a private room gets a room apart.
    Handicaps carry over, or with `even` are those that would have made this game even, which only
    the next game's host may ask for. Raises `Refused`.
    """
    if not game.state.is_over:
        raise Refused("not_over", refusals.not_over())
    if not may_play_again(game, user):
        raise Refused("not_a_player", refusals.not_yours_to_repeat())
    rests = offered_handicaps(game) if even else None
    if even and rests is None:
        raise Refused("no_offer", refusals.no_handicap_to_offer())
    latest, went_on_in_private = series.latest_known_to(user.pk, game)
    if went_on_in_private:
        return _open_like(game, user, rests).id
    # The latest may be a room that closed, with nobody left in it.
    players = [each.user_id for each in (latest if latest.board else game).people if each.user_id]
    starts_with = players if auto_start and not game.is_at_one_device else []
    following = _open_next(latest, user, rests, starts_with) if latest.state.is_over else latest
    if rests is not None and handicaps.of(following) != rests:
        _set_handicaps(following, user, rests)
    if not following.is_played_by(user.pk):
        _take_seat(following, user)
    elif game.is_at_one_device:
        start_soon(following, user)
    return following.id


def may_play_again(game: Snapshot, user: User) -> bool:
    return game.is_played_by(user.pk) and game.setup.stakes.allows_rematch


def _set_handicaps(room: Snapshot, user: User, rests: dict[str, int]) -> None:
    command = commands.SetHandicaps(rests)
    outcome, code, detail = submit(Submission(room.id, command, store.person_of(user))).verdict
    if outcome is not Outcome.OK:
        raise Refused(code, detail)


def _take_seat(game: Snapshot, user: User) -> None:
    outcome, code, reason = submit(
        Submission(game.id, commands.Join(), store.person_of(user))
    ).verdict
    detail = refusals.next_game_not_joined(reason=reason)
    if code in ("already_started", "game_full"):
        raise NoSeatLeft(code, detail, game.id)
    if outcome is not Outcome.OK:
        raise Refused(code, detail)


def _open_next(
    game: Snapshot, user: User, rests: Handicaps | None, starts_with: list[int]
) -> Snapshot:
    try:
        following = _open_like(game, user, rests, previous=game.id, starts_with=starts_with)
    except IntegrityError:
        # Another player was a moment quicker.
        following = store.load(Game.objects.get(previous=game.id).id)
    submit(Submission(game.id, commands.NextGame(following.id), store.person_of(user)))
    # Those who still look at the result now hear the new room too.
    feed.nudge([GameChat.key_of(game.id)])
    return following


def dealt_anew(game: Snapshot) -> Setup:
    """A game's setup with another deck, and no handicaps. Raises `Refused`."""
    try:
        deck = make_deck(game.setup.rules, secrets.SystemRandom())
    except RulesError:
        raise Refused("no_deal", refusals.no_new_deal()) from None
    return replace(handicaps.setup_without(game), deck=deck)


def _open_like(
    game: Snapshot,
    user: User,
    rests: Handicaps | None,
    *,
    previous: str | None = None,
    starts_with: Sequence[int] = (),
) -> Snapshot:
    """A room with the same rules and bots, and a new deal. With no `rests`, the same handicaps."""
    setup = dealt_anew(game)
    # Round one device, the next player starts.
    people = [each for each in game.people if each.kind == "local"]
    people = people[1:] + people[:1]
    rests = handicaps.of(game) if rests is None else rests
    room = open_game(
        user, setup, people=people, previous=previous, starts_with=starts_with, rests=rests
    )
    add_bots(room, user, [each.mind.level for each in game.state.players if each.mind])
    return room
