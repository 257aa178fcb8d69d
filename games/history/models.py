from datetime import date
from typing import Final, Self

from django.db import models
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import privacy
from accounts.models import User
from games.models import Game, Review

ALL_TIME: Final = date.min


class Outcome(models.TextChoices):
    WON = "won", pgettext_lazy("a game's result", "Won")
    TIED = "tied", pgettext_lazy("a game's result", "Tied")
    LOST = "lost", pgettext_lazy("a game's result", "Lost")
    ALONE = "alone", pgettext_lazy("a game's result", "Played alone")
    SHARED = "shared", gettext_lazy("Pass and play")
    TEAM = "team", pgettext_lazy("a game's result", "As a team")
    # With scores hidden, nobody won or lost.
    LESSON = "lesson", pgettext_lazy("a game's result", "In a lesson")


class ResultQuerySet(models.QuerySet["Result"]):
    def listed_for(self, viewer: User | None) -> Self:
        """A private game is listed only for those who played it."""
        public = models.Q(private=False)
        if viewer is None:
            return self.filter(public)
        own = Result.objects.filter(user=viewer, game=models.OuterRef("game"))
        return self.filter(public | models.Exists(own))

    def bests(self) -> Self:
        """The results that can be a personal best, the best first."""
        able = self.filter(solo_order__isnull=False, voided=False, flagged=False)
        return able.order_by("solo_order", "ended_at")


class Result(models.Model):
    """How one game went for one user. It copies the game's columns that lists filter by."""

    user = models.ForeignKey(User, models.CASCADE, related_name="results", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    ruleset = models.SlugField(max_length=60, db_index=False)
    ended_at = models.DateTimeField()
    private = models.BooleanField()
    rated = models.BooleanField()
    voided = models.BooleanField(default=False)
    flagged = models.BooleanField(default=False)

    outcome = models.CharField(max_length=6, choices=Outcome)
    rank = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(default=0)
    sets = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)
    sets_ms = models.BigIntegerField(default=0, help_text="The time for all of their sets.")
    time_ms = models.BigIntegerField()

    # See `games.rules.solo`.
    measure = models.CharField(max_length=5, blank=True, help_text="If played alone to its end.")
    solo_order = models.BigIntegerField(null=True, help_text="If it can be a best.")
    by_program = models.BooleanField(default=False, help_text="So it is in no ranking.")

    # JSON, as text: PostgreSQL's jsonb takes twice the room for so many small numbers.
    choices = models.TextField(null=True, help_text="Null until `games.learn.study` has looked.")  # noqa: DJ001

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_result_each")]
        indexes = [
            models.Index(fields=["user", "ended_at", "id"], name="result_history"),
            # It has every column that a profile's sums need, so the table is not read.
            models.Index(
                fields=["user", "ruleset", "voided", "outcome", "sets", "wrong", "sets_ms"],
                name="result_sums",
            ),
            models.Index(
                fields=["id"], name="result_unstudied", condition=models.Q(choices__isnull=True)
            ),
            models.Index(
                fields=["user", "ruleset", "solo_order"],
                name="result_bests",
                condition=models.Q(solo_order__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_outcome_display()} in {self.game_id}"

    @property
    def turns(self) -> int | None:
        return self.wrong + 1 if self.measure == "turns" else None


class BestQuerySet(models.QuerySet["Best"]):
    def table(self, ruleset: str, week: date) -> Self:
        shown = privacy.ranked_among(self.filter(ruleset=ruleset, week=week))
        return shown.select_related("user", "result").order_by("order", "id")


class Best(models.Model):
    """A registered player's row in a solo ranking."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    ruleset = models.SlugField(max_length=60, db_index=False)
    week = models.DateField(help_text="Its Monday, or ALL_TIME.")
    result = models.ForeignKey(Result, models.CASCADE, related_name="+")
    order = models.BigIntegerField()

    # Not stored: `add_ranks` sets it on the rows of a page.
    rank: int | None = None

    objects = BestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "ruleset", "week"], name="one_best_each"),
        ]
        indexes = [
            models.Index(fields=["ruleset", "week", "order", "id", "user"], name="best_table")
        ]

    def __str__(self) -> str:
        return f"{self.order} in {self.ruleset}"


class TeamResultQuerySet(models.QuerySet["TeamResult"]):
    def counting(self) -> Self:
        return self.filter(game__voided=False).exclude(game__review=Review.FLAGGED)

    def rankable(self) -> Self:
        """Public games in which everybody has an account in good standing and played by hand."""
        unranked = (
            models.Q(user__is_guest=True)
            | models.Q(user__is_active=False)
            | models.Q(user__is_automated=True)
            | models.Q(by_program=True)
        )
        spoilers = Result.objects.filter(unranked, game=models.OuterRef("game"))
        return self.filter(game__private=False).exclude(models.Exists(spoilers))

    def bests(self) -> Self:
        """Of these results, each team's best in each ruleset. The best come first."""
        counting, outer = self.counting(), models.OuterRef
        better = counting.filter(
            models.Q(order__lt=outer("order")) | models.Q(order=outer("order"), id__lt=outer("id")),
            ruleset=outer("ruleset"),
            team=outer("team"),
        )
        return counting.exclude(models.Exists(better)).order_by("order", "id")

    def with_members(self) -> Self:
        names = ("user__username", "user__nickname", "user__is_deleted")
        members = Result.objects.select_related("user").only("game", *names).order_by("id")
        own = (field.name for field in TeamResult._meta.fields)
        slim = self.select_related("game").only(*own, "game__id")
        return slim.prefetch_related(models.Prefetch("game__results", members, "members"))


class TeamResult(models.Model):
    """A team's game that can be its best. The members are the users of the game's `Result`s."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="team_result")
    team = models.CharField(max_length=64, help_text="The same for the same set of people.")
    ruleset = models.SlugField(max_length=60, db_index=False)
    ended_at = models.DateTimeField()

    # See `games.rules.solo`.
    measure = models.CharField(max_length=5)
    score = models.IntegerField()
    time_ms = models.BigIntegerField()
    order = models.BigIntegerField()

    # Not stored: `add_ranks` sets it on the rows of a page.
    rank: int | None = None

    objects = TeamResultQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["ruleset", "order", "id"], name="team_table"),
            models.Index(fields=["team", "ruleset", "order"], name="team_bests"),
        ]

    def __str__(self) -> str:
        return f"{self.order} in {self.ruleset}"

    @property
    def members(self) -> list[User]:
        """Of a row from `with_members`."""
        return [result.user for result in self.game.members]  # type: ignore[attr-defined]
