from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.names import tidy_name
from tournaments.clubs.clubhouse.lifecycle import clean_description
from tournaments.clubs.models.clubs import CLUB_NAME_LENGTH, DESCRIPTION_LENGTH


class ProseField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        """A browser counts a line break as one character, and then sends two."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name of the club"), max_length=CLUB_NAME_LENGTH)
    description = ProseField(
        label=pgettext_lazy("of a club", "Description"),
        help_text=_("Who is it for, and when and where do you meet?"),
        max_length=DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    needs_code = forms.BooleanField(
        label=_("Joining needs the club’s code or link"),
        help_text=_("Without this, any player with an account can join a public club."),
        required=False,
        initial=True,
    )
    private = forms.BooleanField(
        label=_("For members only"),
        help_text=_("Nobody else can find or see the club, and all its events are private."),
        required=False,
    )

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"], CLUB_NAME_LENGTH)

    def clean_description(self) -> str:
        return clean_description(self.cleaned_data["description"])


class SearchForm(forms.Form):
    search = forms.CharField(max_length=CLUB_NAME_LENGTH, required=False)

    @property
    def words(self) -> str:
        """Nothing, if what was typed could be in no name."""
        return self.cleaned_data["search"] if self.is_valid() else ""
