from datetime import datetime

import django_filters
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from accounts.models import name_key
from games.models import Game, GameQuerySet


class MomentField(forms.DateTimeField):
    """A date, or an ISO time. Without a zone it is in the site's."""

    def validate(self, value: datetime | None) -> None:
        if value and not 1 < value.year < 9999:
            raise forms.ValidationError("The year is out of range.")


class MomentFilter(django_filters.Filter):  # type: ignore[misc]
    field_class = MomentField


class GameFilter(django_filters.FilterSet):  # type: ignore[misc]
    player = django_filters.CharFilter(method="played_by")
    ruleset = django_filters.CharFilter()
    rated = django_filters.TypedChoiceFilter(
        choices=[("true", "true"), ("false", "false")], coerce=lambda value: value == "true"
    )
    tournament = django_filters.CharFilter(method="part_of")
    since = MomentFilter("published_at", "gte")
    until = MomentFilter("published_at", "lt")

    def played_by(self, games: QuerySet[Game], _name: str, username: str) -> QuerySet[Game]:
        return games.filter(seats__user__name_key=name_key(username))

    def part_of(self, games: GameQuerySet, _name: str, event_id: str) -> QuerySet[Game]:
        return games.of_tournament(event_id)


def filter_games(query: QueryDict, games: QuerySet[Game]) -> QuerySet[Game]:
    """A filter that is unknown or unreadable is an error, never an unfiltered list."""
    filters = GameFilter(query, games)
    if unknown := [name[:40] for name in query if name not in (*filters.filters, "cursor")]:
        reason = f"No such filter. Use {', '.join(filters.filters)}."
        raise ValidationError(dict.fromkeys(unknown, reason))
    if not filters.is_valid():
        raise ValidationError(dict(filters.errors))
    filtered: QuerySet[Game] = filters.qs
    return filtered
