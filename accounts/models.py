import hashlib
import secrets
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

NAME_LENGTH = 30

_UNRANKED = models.Q(is_active=False) | models.Q(is_automated=True) | ~models.Q(classroom="")


def name_key(name: str) -> str:
    """Names that differ only by letter case or Unicode form share a key."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def named(self, username: str) -> models.QuerySet["User"]:
        """The user of this name in any letter case, if there is one."""
        # PostgreSQL refuses a NUL. No name has one, or a question mark.
        return self.filter(name_key=name_key(username.replace("\0", "?")))

    def find_active(self, username: str) -> "User | None":
        return self.named(username).filter(is_active=True).first()

    def by_id(self, user_id: int) -> "User | None":
        """Raw, since every request and socket asks, and composing the query is half of the cost."""
        try:
            found = self.raw("SELECT * FROM accounts_user WHERE id = %s", [user_id])
            return next(iter(found), None)
        except OverflowError:
            # SQLite takes no number beyond 64 bits.
            return None

    def inactive(self) -> models.QuerySet["User"]:
        """Banned and deleted users."""
        return self.filter(is_active=False)

    def unranked(self) -> models.QuerySet["User"]:
        """Those who are in no public ranking. Excluding these few ids is quicker than a join."""
        return self.filter(_UNRANKED)

    def pupils(self) -> models.QuerySet["User"]:
        return self.exclude(classroom="")

    def programs(self) -> models.QuerySet["User"]:
        return self.filter(is_automated=True)


class User(auth.AbstractUser):
    """Somebody with an account, or a guest who has played."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name_key = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    nickname = models.CharField(
        max_length=NAME_LENGTH,
        blank=True,
        help_text="What a guest is called. Unlike a username, it reserves nothing.",
    )

    is_deleted = models.BooleanField(
        default=False, editable=False, help_text="Stands in for somebody who deleted their account."
    )
    is_automated = models.BooleanField(
        db_default=False, default=False, editable=False, help_text="A program plays, for good."
    )
    classroom = models.CharField(
        max_length=8,
        blank=True,
        db_default="",
        default="",
        editable=False,
        help_text="The id of a pupil's class.",
    )
    preferences = models.JSONField(default=dict, blank=True)
    slips_made = models.PositiveIntegerField(
        db_default=0, default=0, editable=False, help_text="Only the newest password slip works."
    )

    objects: ClassVar[UserManager] = UserManager()

    REQUIRED_FIELDS = []

    class Meta:
        verbose_name, verbose_name_plural = gettext_lazy("user"), gettext_lazy("users")
        indexes = [
            models.Index(fields=["id"], name="user_unranked", condition=_UNRANKED),
            models.Index(fields=["id"], name="user_program", condition=models.Q(is_automated=True)),
            models.Index(
                fields=["classroom", "id"], name="user_pupil", condition=~models.Q(classroom="")
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(classroom="") | models.Q(is_staff=False, is_superuser=False),
                name="pupil_is_not_staff",
            )
        ]

    def save(self, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def name(self) -> str:
        return self.nickname or self.username

    @property
    def is_pupil(self) -> bool:
        return bool(self.classroom)

    @property
    def may_be_rated(self) -> bool:
        return not (self.is_guest or self.is_pupil or self.is_automated)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @transaction.atomic
    def change_preferences(self, changes: dict[str, Any]) -> None:
        """Keeps what another tab has changed since this user was loaded."""
        stored = User.objects.select_for_update(no_key=True).get(pk=self.pk).preferences
        self.preferences = stored | changes
        self.save(update_fields=["preferences"])


class Scope(models.TextChoices):
    READ = "read"
    PLAY = "play"
    ORGANISE = "organise"
    COMPETE = "compete"
    MODERATE = "moderate"


class Token(models.Model):
    """An API token. Only its hash is kept, so a copy of the database lets nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    last_used_at = models.DateTimeField(null=True, editable=False, help_text="To the minute.")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(
        cls, user: User, name: str, scopes: Iterable[str], expires_at: datetime | None = None
    ) -> str:
        """Make a token and return its secret, which cannot be had again."""
        secret = f"tct_{secrets.token_urlsafe(32)}"
        cls.objects.create(
            user=user, name=name, digest=_digest(secret), scopes=list(scopes), expires_at=expires_at
        )
        return secret

    @classmethod
    def find(cls, secret: str) -> "Token | None":
        # Raw, since composing the query would be a third of the cost of opening a socket.
        by_digest = "SELECT * FROM accounts_token WHERE digest = %s"
        for token in cls.objects.raw(by_digest, [_digest(secret)]):
            user = User.objects.by_id(token.user_id)
            if user and user.is_active and (settings.GUESTS_WELCOME or not user.is_guest):
                token.user = user
                return token
        return None

    @classmethod
    def mark_used(cls, ids: Iterable[int]) -> None:
        cls.objects.filter(pk__in=list(ids)).update(last_used_at=timezone.now())

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def use_is_news(self) -> bool:
        """Whether to store this use. Storing every one would turn each read into a write."""
        return not self.last_used_at or timezone.now() - self.last_used_at > timedelta(minutes=1)


class Mail(models.Model):
    """A message that has not been sent yet."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
