from typing import Any

from django import forms

from games.models import Ruleset
from games.rules.keys import KEYS, Choice, Number

# The keys that a host can change in the room. The API takes every key.
ROOM_KEYS = (
    "penalty",
    "extra_cards",
    "call_seconds",
    "target",
    "time_limit",
    "table",
    "max_players",
)


class NewGameForm(forms.Form):
    ruleset = forms.ModelChoiceField(Ruleset.objects.all(), to_field_name="slug")
    company = forms.ChoiceField(choices=[(name, name) for name in ("alone", "friends", "anybody")])


class HouseRulesForm(forms.Form):
    """Only ever drawn. The room sends its values to the API, whose validator has the last word."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label_suffix="", **kwargs)
        for name in ROOM_KEYS:
            key = KEYS[name]
            about: dict[str, Any] = {"label": key.label, "help_text": key.help}
            if isinstance(key, Number):
                self.fields[name] = forms.IntegerField(
                    min_value=key.least, max_value=key.most, required=not key.optional, **about
                )
            elif isinstance(key, Choice):
                self.fields[name] = forms.ChoiceField(choices=key.choices, **about)
