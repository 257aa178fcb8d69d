from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from tournaments.clubs.clubhouse import lifecycle
from tournaments.clubs.models import Club, Kind


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    """For rewording, hiding or deleting an offensive club. Staff never see a class."""

    list_display = ["name", "private", "created_at"]
    list_filter = ["private"]
    search_fields = ["name", "description", "=id"]
    fields = ["name", "description", "private", "organised_by"]
    readonly_fields = ["organised_by"]

    def organised_by(self, club: Club) -> str:
        return ", ".join(each.user.username for each in club.organisers)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).filter(kind=Kind.CLUB)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Club, form: ModelForm[Club], change: bool
    ) -> None:
        lifecycle.change(obj, form.cleaned_data)

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        lifecycle.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        for club in queryset:
            lifecycle.delete(club)
