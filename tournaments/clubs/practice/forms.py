from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.clubs.practice.activities import Activity, on_offer


class PracticeForm(forms.Form):
    activity = forms.TypedChoiceField(
        label=_("What to practise"),
        choices=lambda: [(each.key, each.name) for each in on_offer()],
        coerce=Activity.from_key,
    )
    due = forms.DateField(
        label=_("Due on (optional)"), required=False, widget=forms.DateInput({"type": "date"})
    )
