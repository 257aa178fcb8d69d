from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from games.models import Game, Ruleset


class ReadOnlyAdmin(admin.ModelAdmin[Model]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Ruleset)
class RulesetAdmin(ReadOnlyAdmin):
    list_display = ["name", "slug", "description"]


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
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
