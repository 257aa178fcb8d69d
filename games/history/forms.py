from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.history.models import Outcome
from games.models import Ruleset

# Translators: The choice that filters nothing out, under Variant, Outcome or Kind.
_ANY = ("", pgettext_lazy("filter", "Any"))


class HistoryFilter(forms.Form):
    ruleset = forms.SlugField(label=gettext_lazy("Variant"), required=False, widget=forms.Select)
    outcome = forms.ChoiceField(
        label=gettext_lazy("Outcome"), choices=[_ANY, *Outcome.choices], required=False
    )
    rated = forms.ChoiceField(
        label=pgettext_lazy("of game: rated or casual", "Kind"),
        choices=[
            _ANY,
            ("true", pgettext_lazy("kind of game", "Rated")),
            ("false", pgettext_lazy("kind of game", "Casual")),
        ],
        required=False,
    )
    opponent = forms.CharField(label=gettext_lazy("Opponent"), max_length=60, required=False)

    def __init__(self, data: Any, rulesets: Iterable[Ruleset] = ()) -> None:
        super().__init__(data)
        choices = [_ANY, *((each.slug, each.shown_name) for each in rulesets)]
        self.fields["ruleset"].widget.choices = choices

    def wanted(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return given | ({"rated": given["rated"] == "true"} if "rated" in given else {})
