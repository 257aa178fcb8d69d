from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import tidy_name
from tournaments.clubs.models.clubs import CLUB_NAME_LENGTH
from tournaments.models import ENTRY_NAME_LENGTH
from tournaments.roster import clean_name
from tournaments.roster.forms import RosterForm


class ClassForm(forms.Form):
    name = forms.CharField(label=_("Name of the class"), max_length=CLUB_NAME_LENGTH)

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"], CLUB_NAME_LENGTH)


class NewClassForm(ClassForm, RosterForm):
    field_order = ["name"]


class PupilForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=ENTRY_NAME_LENGTH,
        help_text=_("Only this class’s teachers see it."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])
