from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.models import name_key
from games.history.models import Outcome, Result
from games.models import Ruleset


class HistoryFilter(forms.Form):
    ruleset = forms.SlugField(label="Variant", required=False, widget=forms.Select)
    outcome = forms.ChoiceField(choices=[("", "Any"), *Outcome.choices], required=False)
    rated = forms.ChoiceField(
        label="Kind", choices=[("", "Any"), ("true", "Rated"), ("false", "Casual")], required=False
    )
    opponent = forms.CharField(max_length=60, required=False)

    def __init__(self, data: Any, rulesets: Iterable[Ruleset] = ()) -> None:
        super().__init__(data)
        choices = [("", "Any"), *((each.slug, each.name) for each in rulesets)]
        self.fields["ruleset"].widget.choices = choices

    def apply(self, results: QuerySet[Result]) -> QuerySet[Result]:
        """A filter that cannot be read matches nothing, and not everything."""
        if not self.is_valid():
            return results.none()
        ruleset, outcome, rated, opponent = map(self.cleaned_data.get, self.fields)
        wanted = {
            "ruleset": ruleset,
            "outcome": outcome,
            "rated": rated and rated == "true",
            "game__results__user__name_key": name_key(opponent or ""),
        }
        return results.filter(**{name: value for name, value in wanted.items() if value != ""})
