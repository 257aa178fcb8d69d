"""Several players round one device. Its user is the game's keeper, and moves for them all."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from accounts.models import User, name_key
from accounts.names import tidy_name
from games.play.creation import open_game
from games.rules.state import Person, Setup
from games.rules.step import Snapshot
from games.rules.words import counted


def open_shared_game(keeper: User, setup: Setup, names: Sequence[str]) -> Snapshot:
    """Raises `ValidationError` if these people cannot play it."""
    rules, tidy = setup.rules, [tidy_name(name) for name in names]
    if not rules.takes_turns:
        raise ValidationError("Only a game with turns can be played on one device.")
    if len(tidy) < (fewest := max(2, rules.min_players)):
        raise ValidationError(f"Give at least {fewest} names.")
    if len(tidy) > rules.max_players:
        raise ValidationError(f"These rules are for {counted(rules.max_players, 'player')}.")
    if len(set(map(name_key, tidy))) < len(tidy):
        raise ValidationError("Two players have the same name.")
    setup = replace(setup, keeper_id=keeper.pk, private=True, rated_asked=False)
    return open_game(keeper, setup, people=[Person(None, name, "local") for name in tidy])
