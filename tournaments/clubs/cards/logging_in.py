"""From a typed key to a session or a token."""

from typing import Final

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Scope, Token, User
from accounts.visitors import GUEST_KEY
from config.common.api.errors import ApiError
from config.common.limits import Limit
from config.common.typed_keys import read_key
from tournaments.clubs.cards import keys
from tournaments.clubs.models import Card

TOKENS_KEPT: Final = 20
_GUEST_SET_ASIDE: Final = "guest_set_aside"


def card_with(typed: str, address: str | None, browser: str | None = None) -> Card:
    """Raises `ApiError` unless that key opens an account.

    What cannot be a key is not counted, and one browser gets only a small share of its address's
    tries. So no child can use up those of the class.
    """
    if not (key := read_key(typed)):
        raise _wrong_key()
    if browser:
        Limit.KEYS_AT_A_BROWSER.spend(browser)
    Limit.KEYS_AT_AN_ADDRESS.spend(address)
    return _usable(keys.digest_of(key))


@transaction.atomic
def token_for(card: Card) -> str:
    # Replacing the card and archiving the class both write to this row. With its lock, each is
    # either over by now or will see this token.
    list(User.objects.select_for_update(no_key=True).filter(pk=card.member.user_id))
    pupil = _usable(card.digest).member.user
    pupil.tokens.filter(pk__in=pupil.tokens.order_by("-id")[TOKENS_KEPT - 1 :]).delete()
    return Token.issue(pupil, "card", [Scope.READ, Scope.PLAY])


@transaction.atomic
def log_in(request: HttpRequest, pupil: User) -> None:
    """A guest's games on a shared tablet may be anybody's, so the pupil does not take them over."""
    guest_id = _end_session(request)
    auth.login(request, pupil, settings.AUTHENTICATION_BACKENDS[0])
    if guest_id:
        request.session[_GUEST_SET_ASIDE] = guest_id


def log_out(request: HttpRequest) -> None:
    if guest_id := _end_session(request):
        request.session[GUEST_KEY] = guest_id


def _end_session(request: HttpRequest) -> int | None:
    """Returns the id of the guest whose browser this was, who has no other way to their games."""
    guest_id: int | None = request.session.get(GUEST_KEY) or request.session.get(_GUEST_SET_ASIDE)
    auth.logout(request)
    return guest_id


def _usable(digest: str) -> Card:
    cards = Card.objects.select_related("member__user", "member__club")
    card = cards.filter(digest=digest, member__user__is_active=True).first()
    if card is None:
        raise _wrong_key()
    if card.member.club.archived_at:
        raise ApiError(403, "archived", _("This class is closed. Ask your teacher."))
    return card


def _wrong_key() -> ApiError:
    # Translators: For a child. The key is the letters and digits on their login card.
    return ApiError(401, "bad_key", _("That key does not work. Look again, or ask your teacher."))
