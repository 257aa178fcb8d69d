from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy, pgettext, pgettext_lazy

from accounts import privacy
from accounts.models import User
from games.models import FlaggedGame, Game, Review, Ruleset
from games.play import moderation, store
from games.sentences.formats import in_a_row

# By the word for it in the admin's log, which is stored, and so is in English.
_DONE = {
    "Voided": ngettext_lazy("Voided: %(count)s game.", "Voided: %(count)s games.", "count"),
    "Restored": ngettext_lazy("Restored: %(count)s game.", "Restored: %(count)s games.", "count"),
    "Cleared": ngettext_lazy(
        # Translators: A moderator found no cheating in these games.
        "Cleared: %(count)s game.",
        "Cleared: %(count)s games.",
        "count",
    ),
}


@admin.register(Ruleset)
class RulesetAdmin(admin.ModelAdmin[Ruleset]):
    """Built-in rulesets are read-only: their files would overwrite any change."""

    list_display = ["name", "slug", "built_in", "public", "owner"]
    list_filter = ["built_in", "public"]
    list_select_related = ["owner"]
    search_fields = ["name", "slug"]
    autocomplete_fields = ["owner"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ruleset]:
        return super().get_queryset(request).exclude(owner__in=User.objects.pupils())

    def has_change_permission(self, request: HttpRequest, obj: Ruleset | None = None) -> bool:
        return not (obj and obj.built_in) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Ruleset | None = None) -> bool:
        return not (obj and obj.built_in) and super().has_delete_permission(request, obj)


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    list_display = ["id", "ruleset", "players", "status", "rated", "review", "voided", "created_at"]
    list_filter = ["status", "rated", "review", "voided", "private"]
    search_fields = ["=id", "=seats__user__username"]
    ordering = ["-created_at"]
    actions = ["void", "restore", "clear"]
    # Staff play too, so they see neither deck nor board.
    fields = [
        *("id", "ruleset", "players", "speed", "status", "private", "rules", "house_rules"),
        *("rated", "review", "voided", "sealed", "published_at"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        games = super().get_queryset(request).filter(privacy.seen_by(None))
        return games.prefetch_related("seats__user")

    @admin.display(description=gettext_lazy("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(seat.shown_name for seat in game.seats.all())

    @admin.display(description=pgettext_lazy("of a player", "Speed"))
    def speed(self, game: Game) -> str:
        played = store.load(game.id)
        fast = moderation.too_fast(played).items()
        # Translators: A player's mean time for a set, in milliseconds.
        pace = _("%(name)s: %(time)s ms a set")
        words = ", ".join(
            pace % {"name": played.people[seat].name, "time": round(ms)} for seat, ms in fast
        )
        link = reverse("replay", args=[game.id])
        return format_html(
            '{} · <a href="{}">{}</a>',
            words or _("Nobody was too fast"),
            link,
            pgettext("noun", "Replay"),
        )

    @admin.action(description=gettext_lazy("Void: it counts for nothing"), permissions=["moderate"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._correct(request, games.filter(voided=False), "Voided", voided=True)

    @admin.action(description=gettext_lazy("Undo voiding"), permissions=["moderate"])
    def restore(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._correct(request, games.filter(voided=True), "Restored", voided=False)

    @admin.action(description=gettext_lazy("Clear the flag: it counts"), permissions=["moderate"])
    def clear(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        flagged = games.filter(review=Review.FLAGGED)
        self._correct(request, flagged, "Cleared", review=Review.CLEARED)

    def _correct(
        self, request: HttpRequest, games: QuerySet[Game], verb: str, **changes: object
    ) -> None:
        ended = list(games.filter(deadline=None))
        moderation.correct([game.id for game in ended], **changes)
        for game in ended:
            self.log_change(request, game, f"{verb}.")
        done = _DONE[verb] % {"count": len(ended)}
        note = _("A game must be over first.") if games.exclude(deadline=None).exists() else ""
        self.message_user(request, in_a_row(done, note))

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False


@admin.register(FlaggedGame)
class FlaggedGameAdmin(GameAdmin):
    list_display = ["id", "ruleset", "players", "speed", "rated", "created_at"]
    list_filter = ["rated"]
    actions = ["clear", "void"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(review=Review.FLAGGED, voided=False)
