import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User, name_key
from config.common.direction import isolated
from config.common.zones import validate_zone, zone_choices
from games.catalogue.groups import grouped_choices
from games.models import Ruleset
from tournaments.clubs.access import leads
from tournaments.clubs.models import Club, Season
from tournaments.clubs.seasons import fixtures
from tournaments.formats.registry import FORMATS
from tournaments.models import Entry, Status, Tournament
from tournaments.repeats.models import Repeat
from tournaments.roster import clean_name
from tournaments.setup import FIXED_AT_THE_START, FIXED_IN_A_CLASS, SETTINGS, is_of_a_private_club

LARGEST_SCORE = 9999

# Settings that are shown only if they are among the format's `options`.
_OPTIONS = """
    venue table_size rounds final deals minutes automatic pause_seconds grace_seconds rated
""".split()
_ONLINE_ONLY = ("grace_seconds", "rated")


class StartField(forms.DateTimeField):
    """Keeps a start that was not touched. A series may have set it in the hour that comes twice."""

    stored: datetime | None = None

    def to_python(self, value: Any) -> Any:
        if self.stored and value == self.widget.format_value(timezone.localtime(self.stored)):
            return self.stored
        return super().to_python(value)


class EventForm(forms.ModelForm[Tournament]):
    """Parses an event's settings. `tournaments.setup` checks them together, and stores them."""

    ruleset = forms.ChoiceField(label=gettext_lazy("Variant"))
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=zone_choices,
    )
    repeat = forms.ChoiceField(
        # Translators: Whether an event is held every week or month.
        label=gettext_lazy("Repeats"),
        choices=[("", gettext_lazy("Does not repeat")), *Repeat.choices],
        required=False,
    )
    season = forms.ModelChoiceField(
        Season.objects.none(),
        # Translators: A series of a club’s events whose results add up to one table.
        label=gettext_lazy("Season"),
        empty_label=gettext_lazy("In no season"),
        required=False,
    )

    class Meta:
        model = Tournament
        fields = SETTINGS
        field_classes = {"starts_at": StartField}
        labels = {
            "name": pgettext_lazy("setting of an event", "Name"),
            # Translators: How the event is played: Swiss, knockout, round robin and so on.
            "format": pgettext_lazy("setting of an event", "Format"),
            "venue": pgettext_lazy("setting of an event", "Where"),
            "rated": pgettext_lazy("setting of an event", "Rated"),
            "description": gettext_lazy("Notes for the players"),
        }
        help_texts = {
            # Translators: If the start time is left empty, the event starts when you say so.
            "starts_at": gettext_lazy("Empty: when you say so."),
            "check_in_minutes": gettext_lazy("0: no check-in."),
            # Translators: Under “Most entries”.
            "max_entries": gettext_lazy("Any more go on a waiting list."),
            # Translators: Under “Rounds follow by themselves”: each round waits for the organiser.
            "automatic": gettext_lazy("Otherwise each waits for your word."),
            "rated": gettext_lazy("Everybody then needs an account."),
        }
        widgets = {
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            "description": forms.Textarea({"rows": 3}),
        }

    def __init__(
        self, user: User, data: Any, event: Tournament | None = None, *, club: Club | None = None
    ) -> None:
        # A form changes its instance as it validates, so it gets one of its own.
        copy = Tournament(**{name: getattr(event, name) for name in SETTINGS} if event else {})
        super().__init__(data, instance=copy)
        usable = Ruleset.objects.filter(Q(built_in=True) | Q(owner=user) | Q(slug=copy.ruleset))
        choices: list[tuple[str, Any]] = grouped_choices(usable)
        self.initial["ruleset"] = copy.ruleset or usable[0].slug
        if event:
            # Its owner may have deleted it since.
            if all(each.slug != event.ruleset for each in usable):
                choices.append((event.ruleset, event.variant))
            self.initial["starts_at"] = copy.starts_at and timezone.make_naive(
                copy.starts_at, ZoneInfo(copy.time_zone)
            )
            self.fields["starts_at"].stored = copy.starts_at  # type: ignore[attr-defined]
            self.initial["repeat"] = event.repeat
        self.fields["ruleset"].choices = choices  # type: ignore[attr-defined]
        for name in _OPTIONS:
            # `event-form.js` shows the field for these formats, and with "online" only online.
            shown_for = ["online"] if name in _ONLINE_ONLY else []
            shown_for += [key for key, kind in FORMATS.items() if name in kind.options]
            self.fields[name].widget.attrs["data-for"] = " ".join(shown_for)
            self.fields[name].required = False
        for name in FIXED_AT_THE_START if event and event.status != Status.OPEN else ():
            del self.fields[name]
        for name in (
            FIXED_IN_A_CLASS if (club and club.is_class) or (event and event.classroom) else ()
        ):
            self.fields.pop(name, None)
        if (club and club.private) or (event and is_of_a_private_club(event)):
            del self.fields["private"]
        self._offer_seasons(event.club if event else club.id if club else "", user, event)

    def _offer_seasons(self, club_id: str, user: User, event: Tournament | None) -> None:
        """Not to a co-organiser, who cannot change it, and may be a stranger to the club."""
        seasons = fixtures.choices_for(club_id, event.season if event else None)
        if not (club_id and seasons and leads(club_id, user)):
            del self.fields["season"]
            return
        self.fields["season"].queryset = seasons  # type: ignore[attr-defined]
        if event is None:
            self.initial["season"] = seasons[0]

    def full_clean(self) -> None:
        """Reads the start time in the time zone that was chosen on the same form."""
        zone = None
        with suppress(ValidationError):
            validate_zone(self.data.get("time_zone", ""))
            zone = self.data["time_zone"]
        with timezone.override(zone):
            super().full_clean()

    def values(self) -> dict[str, Any]:
        """The settings to store. One that the page hid gets its default."""
        values = dict(self.cleaned_data)
        for name in values.keys() & _OPTIONS:
            if values[name] in (None, ""):
                values[name] = Tournament._meta.get_field(name).get_default()  # type: ignore[union-attr]
        for name in {"private", "repeat"}.difference(self.changed_data):
            values.pop(name, None)
        return values

    def add_faults(self, error: ValidationError) -> None:
        """Shows what `tournaments.setup` refused, beside its field if the form has that."""
        for name, faults in error.message_dict.items():
            self.add_error(name if name in self.fields else None, faults[0])

    def sections(self) -> dict[str, list[forms.BoundField]]:
        groups = {
            "main": """name format venue ruleset table_size rounds final deals minutes starts_at
                time_zone repeat season""",
            "entry": "private guests rated max_entries check_in_minutes",
            "pace": "automatic game_minutes pause_seconds grace_seconds description",
        }
        return {
            group: [self[n] for n in names.split() if n in self.fields]
            for group, names in groups.items()
        }


def one_name(typed: str) -> str:
    """Refuses a list. A single comma is as likely to be in “King, Ada”."""
    if re.search(r"[\n\r\t;]|,.*,", typed.strip().strip(",;")):
        raise ValidationError(_("This looks like several names. Use “Add a roster” for a list."))
    return clean_name(typed)


class ResultForm(forms.Form):
    def __init__(self, entries: Sequence[Entry], data: Any) -> None:
        super().__init__(data)
        self.entries = entries
        missing = _("Give %(name)s a score, or mark them absent.")
        for entry in entries:
            self.fields[f"score-{entry.pk}"] = forms.IntegerField(
                min_value=-LARGEST_SCORE,
                max_value=LARGEST_SCORE,
                required=not self._ticked("absent", entry),
                error_messages={"required": missing % {"name": isolated(entry.name)}},
            )

    def result(self) -> dict[str, Any]:
        return {
            "scores": {each.pk: self.cleaned_data[f"score-{each.pk}"] for each in self.entries},
            "absent": [each.pk for each in self.entries if self._ticked("absent", each)],
            "winners": [each.pk for each in self.entries if self._ticked("winner", each)],
        }

    def _ticked(self, box: str, entry: Entry) -> bool:
        return f"{box}-{entry.pk}" in self.data


class HandPairingForm(forms.Form):
    tables = forms.CharField(
        label=pgettext_lazy("where people play", "Tables"),
        help_text=gettext_lazy(
            # Translators: A seed is a player’s starting number. Commas must be the plain ASCII one.
            "A table on each line, as names or seeds with commas between. "
            "A name alone has a bye. Everybody else is paired as usual."
        ),
        widget=forms.Textarea({"rows": 8}),
    )

    def __init__(self, entries: Sequence[Entry], data: Any) -> None:
        super().__init__(data)
        self.known = {str(each.seed): each.pk for each in entries} | {
            each.key: each.pk for each in entries
        }

    def clean_tables(self) -> list[list[int]]:
        lines = self.cleaned_data["tables"].splitlines()
        tables = [[name.strip() for name in line.split(",") if name.strip()] for line in lines]
        if unknown := [
            name for table in tables for name in table if name_key(name) not in self.known
        ]:
            fault = _("Nobody in this round is called “%(name)s”.")
            raise ValidationError(fault % {"name": isolated(unknown[0][:60])})
        return [[self.known[name_key(name)] for name in table] for table in tables if table]
