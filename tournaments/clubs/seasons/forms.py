import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.names import tidy_name
from config.common.direction import isolated
from config.common.templatetags.formats import day
from tournaments.clubs.models import Club, Season
from tournaments.clubs.models.seasons import SEASON_NAME_LENGTH
from tournaments.clubs.seasons import changes, fixtures
from tournaments.models import Tournament

USUAL_POINTS = (10, 7, 5, 3, 1)


def _as_typed(points: Sequence[int]) -> str:
    return ", ".join(map(str, points))


class SeasonForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=SEASON_NAME_LENGTH)
    points = forms.CharField(
        label=gettext_lazy("Points by place"),
        help_text=gettext_lazy("For first place, second place and so on. Later places earn 0."),
        max_length=changes.MOST_PLACES * 8,
        widget=forms.TextInput({"dir": "ltr"}),
    )
    best = forms.IntegerField(
        label=gettext_lazy("Events that count"),
        help_text=gettext_lazy(
            "With 4, only each player’s best four events count. Leave it empty to count them all."
        ),
        min_value=1,
        max_value=fixtures.EVENTS_IN_A_SEASON,
        required=False,
    )

    def __init__(self, data: Any, season: Season) -> None:
        initial = {"name": season.name, "points": _as_typed(season.points), "best": season.best}
        super().__init__(data, initial=initial)
        for name in ("points", "best"):
            self.fields[name].disabled = season.closed_at is not None

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"], SEASON_NAME_LENGTH)

    def clean_points(self) -> list[int]:
        typed = re.findall(r"[^\s,;，、]+", self.cleaned_data["points"])  # noqa: RUF001
        if not all(each.isdecimal() for each in typed):
            raise ValidationError(_("Type whole numbers, with commas between them."))
        points = [int(each) for each in typed]
        changes.validate_points(points)
        return points


class NewSeasonForm(SeasonForm):
    """It starts from how the club's last season was scored, with the coming events ticked."""

    def __init__(self, data: Any, club: Club) -> None:
        last = club.seasons.first() or Season(points=USUAL_POINTS)
        super().__init__(data, Season(points=last.points, best=last.best))
        self.events = {event.id: event for event in fixtures.in_no_season(club.id)}
        if self.events:
            self.fields["events"] = forms.MultipleChoiceField(
                label=_("Events to put in it"),
                choices=[
                    (event.id, f"{isolated(event.name)} · {day(fixtures.day_of(event))}")
                    for event in self.events.values()
                ],
                initial=[event.id for event in self.events.values() if not event.is_over],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def values_and_events(self) -> tuple[dict[str, Any], list[Tournament]]:
        values = dict(self.cleaned_data)
        return values, [self.events[each] for each in set(values.pop("events", ()))]
