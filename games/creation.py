"""Opens new games."""

import secrets
import string
from collections.abc import Mapping, Sequence

from django.db import IntegrityError, transaction
from msgspec.structs import replace

from accounts.models import User
from config.limits import Limit
from games import store
from games.clock import now_ms
from games.live.writer import submit
from games.models import GAME_ID_LENGTH, Game, Ruleset
from games.rules import commands, engine
from games.rules.cards import Card
from games.rules.ruleset import Rules
from games.rules.state import Setup
from games.rules.step import Refused, Snapshot
from games.rules.validation import validate_deck, validate_rules
from games.write import Submission

COUNTDOWN_SECONDS = 3


def make_setup(
    ruleset: Ruleset,
    house_rules: Mapping[str, object] | None = None,
    first_cards: Sequence[Card] = (),
    *,
    private: bool = False,
    rated: bool = False,
) -> Setup:
    """Raises `RulesError` if the house rules or the cards cannot work."""
    rules = validate_rules(ruleset.keys | dict(house_rules)) if house_rules else ruleset.rules
    validate_deck(rules, first_cards)
    changed = bool(house_rules or first_cards)
    return Setup(
        ruleset=ruleset.slug,
        ruleset_name=ruleset.name,
        rules=rules,
        deck=_shuffled(rules, first_cards),
        house_rules=changed,
        private=private,
        rated=rated and not changed,
    )


def open_game(host: User, setup: Setup, *, previous: str | None = None) -> Snapshot:
    Limit.NEW_GAMES.spend(host.pk)
    alphabet = string.ascii_letters + string.digits
    game_id = "".join(secrets.choice(alphabet) for _ in range(GAME_ID_LENGTH))
    game = engine.open_room(game_id, setup, [store.person_of(host)], now_ms())
    with transaction.atomic():
        store.insert(game, previous=previous)
    return game


def start_soon(game: Snapshot) -> None:
    """For a game of one, which needs no waiting room."""
    submit(Submission(game.id, commands.Start(COUNTDOWN_SECONDS), game.people[0]))


def play_again(game: Snapshot, user: User) -> str:
    """Seat a player in the game that follows this one, and return its id.

    The first to ask opens it, as its host. Raises `Refused`.
    """
    if not game.state.is_over:
        raise Refused("not_over", "This game is not over yet.")
    if game.seat_of(user.pk) is None or game.setup.sealed:
        raise Refused("not_a_player", "Only the players of an open game can play it again.")
    person = store.person_of(user)
    latest = game
    # The others may have played on, or have given up waiting.
    while latest.state.is_over:
        if latest.state.next_game is None:
            return _open_next(latest, game, user)
        latest = store.load(latest.state.next_game)
    submit(Submission(latest.id, commands.Join(), person))
    return latest.id


def _open_next(latest: Snapshot, played: Snapshot, user: User) -> str:
    setup = replace(latest.setup, deck=_shuffled(latest.setup.rules))
    person = store.person_of(user)
    try:
        following = open_game(user, setup, previous=latest.id)
    except IntegrityError:
        # Another player was a moment quicker.
        following = store.load(Game.objects.get(previous=latest.id).id)
        submit(Submission(following.id, commands.Join(), person))
    else:
        if len(played.people) == 1:
            start_soon(following)
    submit(Submission(latest.id, commands.NextGame(following.id), person))
    return following.id


def _shuffled(rules: Rules, first_cards: Sequence[Card] = ()) -> tuple[Card, ...]:
    rest = list(set(rules.cards).difference(first_cards))
    secrets.SystemRandom().shuffle(rest)
    return (*first_cards, *rest)
