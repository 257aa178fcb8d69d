from collections.abc import Iterable
from typing import Any

from django import forms

from games.history.models import Outcome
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

    def wanted(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return given | ({"rated": given["rated"] == "true"} if "rated" in given else {})
