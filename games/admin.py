from django.contrib import admin
from django.http import HttpRequest

from games.models import Game, Ruleset


@admin.register(Ruleset)
class RulesetAdmin(admin.ModelAdmin[Ruleset]):
    """Built-in rulesets are read-only: their files would overwrite any change."""

    list_display = ["name", "slug", "built_in", "public", "owner"]
    list_filter = ["built_in", "public"]
    list_select_related = ["owner"]
    search_fields = ["name", "slug"]
    autocomplete_fields = ["owner"]

    def has_change_permission(self, request: HttpRequest, obj: Ruleset | None = None) -> bool:
        return not (obj and obj.built_in) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Ruleset | None = None) -> bool:
        return not (obj and obj.built_in) and super().has_delete_permission(request, obj)


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    list_display = ["id", "ruleset", "status", "private", "created_at"]
    list_filter = ["status", "private"]
    search_fields = ["=id"]
    ordering = ["-created_at"]
    # Staff play too, so they see neither deck nor board.
    fields = [
        "id",
        "ruleset",
        "status",
        "private",
        "rules",
        "house_rules",
        "rated",
        "sealed",
        "published_at",
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False
