import secrets
from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation

from accounts.friendly_names import friendly_name
from accounts.models import Token, User
from config.common.limits import Limit


def create_guest(client_address: str | None, nickname: str = "") -> User:
    if not settings.GUESTS_WELCOME:
        raise PermissionDenied
    Limit.NEW_GUESTS.spend(client_address)
    return new_guests([nickname])[0]


def new_guests(nicknames: Sequence[str]) -> list[User]:
    while True:
        # A username goes into addresses and records, which are the same in every language.
        with translation.override("en"):
            names = [f"{friendly_name()}-{secrets.randbelow(90_000) + 10_000}" for _ in nicknames]
        guests = (
            User(
                username=name,
                name_key=name,
                nickname=nickname,
                is_guest=True,
                password=make_password(None),
            )
            for name, nickname in zip(names, nicknames, strict=True)
        )
        try:
            with transaction.atomic():
                return User.objects.bulk_create(guests)
        except IntegrityError:
            if (
                len(set(names)) == len(names)
                and not User.objects.filter(name_key__in=names).exists()
            ):
                raise


def without_belongings() -> QuerySet[User]:
    """The guests who can be deleted with no loss: no row refers to them but their token."""
    guests = User.objects.filter(is_guest=True)
    for relation in User._meta.related_objects:
        if (model := relation.field.model) is not Token:
            things = model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            guests = guests.exclude(Exists(things))
    return guests
