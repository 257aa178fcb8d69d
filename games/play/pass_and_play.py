"""Several players round one device. Its user is the game's keeper, and moves for them all."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from accounts.models import User, name_key
from accounts.names import tidy_name
from games.play.creation import open_game
from games.rules.state import Person, Setup
from games.rules.step import Snapshot


def numbered_name(seat: int) -> str:
    return _("Player %(number)s") % {"number": seat + 1}


def open_shared_game(keeper: User, setup: Setup, names: Sequence[str]) -> Snapshot:
    """Raises `ValidationError` if these people cannot play it."""
    if keeper.is_pupil:
        # A pupil types no text, so only the number of names counts.
        names = [numbered_name(seat) for seat in range(len(names))]
    rules, tidy = setup.rules, [tidy_name(name) for name in names]
    if not rules.takes_turns:
        raise ValidationError(_("Only a game with turns can be played on one device."))
    if len(tidy) < (fewest := max(2, rules.min_players)):
        fault = ngettext("Give at least %(count)s name.", "Give at least %(count)s names.", fewest)
        raise ValidationError(fault % {"count": fewest})
    if len(tidy) > rules.max_players:
        fault = ngettext(
            "These rules are for %(count)s player.",
            "These rules are for %(count)s players.",
            rules.max_players,
        )
        raise ValidationError(fault % {"count": rules.max_players})
    if len(set(map(name_key, tidy))) < len(tidy):
        raise ValidationError(_("Two players have the same name."))
    setup = replace(setup, keeper_id=keeper.pk, private=True, rated_asked=False)
    setup = setup.kept_in(keeper.classroom)
    return open_game(keeper, setup, people=[Person(None, name, "local") for name in tidy])
