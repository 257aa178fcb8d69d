"""A view puts a `LinkPreview` in its context as `link_preview`. Other pages get the site's own.

Whoever sees a preview may never have been given the link, and other companies keep copies. So it
has no name from a private game, ruleset or event, and no card that was dealt.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from games.rules.cards import FACE_DOWN, Card

A_SET: Final = (("0000", "1111", "2222"),)
HIDDEN_TABLE: Final = ((FACE_DOWN,) * 4,) * 3

_SALT: Final = "link preview"


class Scene(NamedTuple):
    """A picture's content. It has no words, so one serves every language and needs no font."""

    rows: Sequence[Sequence[Card]] = A_SET
    # Digits and punctuation below the cards, such as a score.
    figure: str = ""

    @property
    def path(self) -> str:
        """The address holds the whole scene, so that serving it reads nothing from the database."""
        token = signing.Signer(salt=_SALT).sign_object(self, compress=True)
        return reverse("preview_picture", args=[token])

    @classmethod
    def from_token(cls, token: str) -> "Scene":
        """Raises `BadSignature` for a scene that this site did not make."""
        return cls(*signing.Signer(salt=_SALT).unsign_object(token))


class LinkPreview(NamedTuple):
    title: str
    description: str
    scene: Scene = Scene()


def preview_of_site() -> LinkPreview:
    return LinkPreview("Tercet", _("Play the card game SET live with friends, from a link."))
