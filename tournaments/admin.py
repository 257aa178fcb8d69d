from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import privacy
from tournaments import setup
from tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(admin.ModelAdmin[Tournament]):
    """Only for finding and deleting events. Organisers run them from the site's own pages."""

    list_display = ["name", "format", "venue", "status", "private", "owner", "created_at"]
    list_filter = ["status", "format", "private"]
    list_select_related = ["owner"]
    search_fields = ["name", "=id", "=code"]
    fields = ["name", "description", "status", "private", "owner"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).filter(privacy.seen_by(None))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Tournament) -> None:
        setup.erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        for event in queryset:
            setup.erase(event)
