from typing import Final, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse

from accounts.models import User
from accounts.names import validate_printable
from games.models import GAME_ID_LENGTH
from tournaments.models import ENTRY_NAME_LENGTH, new_code, new_id

CLUB_NAME_LENGTH: Final = 80
DESCRIPTION_LENGTH: Final = 1000


class Kind(models.TextChoices):
    CLUB = "club"
    CLASS = "class"


class Role(models.TextChoices):
    TEACHER = "teacher"
    PUPIL = "pupil"
    ORGANISER = "organiser"
    MEMBER = "member"


# Those who run a class or a club, and its events.
LEADING_ROLES: Final = (Role.TEACHER, Role.ORGANISER)


class ClubQuerySet(models.QuerySet["Club"]):
    def taught_by(self, user: User) -> Self:
        return self.filter(kind=Kind.CLASS, members__user=user, members__role=Role.TEACHER)

    def joined_by(self, user: User | None) -> Self:
        return self.filter(kind=Kind.CLUB, members__user=user) if user else self.none()

    def seen_by(self, user: User | None) -> Self:
        """The public clubs and the user's own, without any class. A pupil sees none."""
        if user and user.is_pupil:
            return self.none()
        own = models.Q(id__in=user.memberships.values("club") if user else [])
        return self.filter(own | models.Q(private=False), kind=Kind.CLUB)

    def described_for(self, user: User | None) -> Self:
        """Gives each its `size`, without the banned, and the user's `own_role` in it, or None."""
        members = Member.objects.filter(club=models.OuterRef("pk"))
        counted = members.filter(user__is_active=True).values("club").annotate(n=models.Count("pk"))
        own = members.filter(user=user.pk if user else 0)
        return self.annotate(
            size=Coalesce(models.Subquery(counted.values("n")), 0),
            own_role=models.Subquery(own.values("role")),
        )

    def directory(self, user: User | None, search: str = "") -> Self:
        """The public clubs, the largest first. One whose members are all banned is left out."""
        matches = models.Q(name__icontains=search) | models.Q(description__icontains=search)
        public = self.seen_by(user).filter(matches, private=False).described_for(user)
        return public.filter(size__gt=0).order_by("-size", "id")


class Club(models.Model):
    """A club, or a class. The id of a class is what the `classroom` columns hold."""

    id = models.CharField(
        primary_key=True, max_length=GAME_ID_LENGTH, default=new_id, editable=False
    )
    code = models.CharField(max_length=7, unique=True, default=new_code, editable=False)
    kind = models.CharField(max_length=5, choices=Kind, editable=False)
    name = models.CharField(max_length=CLUB_NAME_LENGTH, validators=[validate_printable])
    created_at = models.DateTimeField(auto_now_add=True)
    # Only a class is archived.
    archived_at = models.DateTimeField(null=True, editable=False)
    # The other three are only for a club.
    description = models.TextField(max_length=DESCRIPTION_LENGTH, blank=True)
    private = models.BooleanField(default=False, help_text="Only its members see it.")
    needs_code = models.BooleanField(
        default=True, help_text="Without this, anybody who sees the club can join it."
    )

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def is_class(self) -> bool:
        return self.kind == Kind.CLASS

    @property
    def pupils(self) -> models.QuerySet["Member"]:
        return self.members.filter(role=Role.PUPIL).select_related("user").order_by("name", "id")

    @property
    def teachers(self) -> models.QuerySet["Member"]:
        return self.members.filter(role=Role.TEACHER).select_related("user").order_by("id")

    @property
    def is_open_to_all(self) -> bool:
        return not (self.private or self.needs_code)

    @property
    def invitation_path(self) -> str:
        return reverse("club_invitation", args=[self.code])

    @property
    def active_members(self) -> models.QuerySet["Member"]:
        """Organisers first. Somebody who is banned is on no list, but is back if that is lifted."""
        return (
            self.members.filter(user__is_active=True).select_related("user").order_by("-role", "id")
        )

    @property
    def organisers(self) -> models.QuerySet["Member"]:
        return self.active_members.filter(role=Role.ORGANISER)

    @property
    def active_removals(self) -> models.QuerySet["Removal"]:
        return self.removals.filter(user__is_active=True).select_related("user").order_by("-id")


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role)
    # A pupil's real name. It is stored nowhere else, and is shown only to the class's teachers.
    # In a club it is what a roster last called the member, and only the organisers see it.
    name = models.CharField(max_length=ENTRY_NAME_LENGTH, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)
    # Raising it replaces the secret address of their calendar.
    calendar_version = models.PositiveIntegerField(default=0)
    # A teacher whom another has added, until they say that they stay. They have all rights at once.
    is_unasked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.role} {self.user_id} of {self.club_id}"


class Removal(models.Model):
    """Somebody whom a club's organisers removed. They cannot join again while this row exists."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="club_removals")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="removed_once")]

    def __str__(self) -> str:
        return f"{self.user_id} removed from {self.club_id}"
