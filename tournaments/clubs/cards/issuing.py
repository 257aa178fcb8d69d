"""Making, showing and replacing cards."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.urls import reverse

from accounts.models import Token, User
from accounts.receivers import announce
from config.common.typed_keys import in_groups
from tournaments.clubs import access
from tournaments.clubs.cards import keys
from tournaments.clubs.models import Card, Member


@dataclass(frozen=True)
class PrintedCard:
    name: str
    username: str
    key: str
    link: str


def issue(pupils: Iterable[Member]) -> None:
    """Give each pupil a new card, in place of any that they have."""
    cards = []
    for pupil in pupils:
        seed = secrets.token_hex(16)
        pupil.card = Card(seed=seed, digest=keys.digest_of(keys.key_from(seed)))
        cards.append(pupil.card)
    Card.objects.bulk_create(
        cards, update_conflicts=True, unique_fields=["member"], update_fields=["seed", "digest"]
    )


def replace(pupil: Member) -> None:
    with access.changing(pupil.club):
        issue([pupil])
        log_out_everywhere([pupil])


def log_out_everywhere(pupils: Iterable[Member]) -> None:
    """Ends their sessions, tokens and sockets."""
    user_ids = [pupil.user_id for pupil in pupils]
    # A session is tied to the password column, and each unusable password is a new random one.
    User.objects.filter(pk__in=user_ids).update(password=make_password(None))
    Token.objects.filter(user__in=user_ids).delete()
    for user_id in user_ids:
        announce(user_id)


def printed(pupils: Iterable[Member], address: str) -> list[PrintedCard]:
    """The pupils' cards, which stay the same however often they are asked for."""
    pupils = list(pupils)
    issue(pupil for pupil in pupils if not _has_working_card(pupil))
    cards = []
    for pupil in pupils:
        key = in_groups(keys.key_from(pupil.card.seed))
        # Browsers send nobody what follows the #, so the key is in no log and no referrer.
        link = f"{address}{reverse('card')}#{key}"
        cards.append(PrintedCard(pupil.name, pupil.user.username, key, link))
    return cards


def _has_working_card(pupil: Member) -> bool:
    """A card stops working when the site's secret key changes."""
    card: Card | None = getattr(pupil, "card", None)
    return card is not None and card.digest == keys.digest_of(keys.key_from(card.seed))
