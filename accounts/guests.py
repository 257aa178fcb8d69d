import secrets

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Token, User
from accounts.names import friendly_name
from config.limits import Limit


def create_guest(client_address: str | None, nickname: str = "") -> User:
    if not settings.GUESTS_WELCOME:
        raise PermissionDenied
    Limit.NEW_GUESTS.spend(client_address)
    return new_guest(nickname)


def new_guest(nickname: str) -> User:
    while True:
        username = f"{friendly_name()}-{secrets.randbelow(90_000) + 10_000}"
        try:
            with transaction.atomic():
                return User.objects.create_user(username, is_guest=True, nickname=nickname)
        except IntegrityError:
            if not User.objects.filter(name_key=username).exists():
                raise


def without_belongings() -> QuerySet[User]:
    """The guests to whom nothing in any app refers, besides their own token."""
    guests = User.objects.filter(is_guest=True)
    for relation in User._meta.related_objects:
        if (model := relation.field.model) is not Token:
            things = model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            guests = guests.exclude(Exists(things))
    return guests
