import json
import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalogue.forms import field_for
from games.models import Ruleset
from games.play.pass_and_play import numbered_name
from games.rules.cards import CLASSIC_PACK, pack_to_names
from games.rules.ruleset import Rules
from games.sentences.cards import only_cards_with, property_heading
from games.sentences.parts import color_parts

# The keys that a host can change in the room. The designer and the API take every key.
ROOM_KEYS = (
    "table",
    "pack_size",
    "sets",
    "tables",
    "turn_seconds",
    "show_seconds",
    "penalty",
    "wrong_seconds",
    "call_seconds",
    "target",
    "time_limit",
    "min_players",
    "max_players",
    "purity",
    "fines",
    "extra_cards",
    "cooperative",
    "shuffle",
    "face_down",
    "hints",
    "free_mistakes",
    "late_join",
)


class NewGameForm(forms.Form):
    ruleset = forms.ModelChoiceField(Ruleset.objects.all(), to_field_name="slug")
    company = forms.ChoiceField(
        choices=[(name, name) for name in ("alone", "bot", "friends", "anybody")]
    )


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Who is playing?"),
        help_text=_("Two or more names, one on each line, in the order of play."),
        widget=forms.Textarea({"rows": 5, "autofocus": True, "autocapitalize": "words"}),
    )

    def clean_names(self) -> list[str]:
        return [name for name in re.split(r"[\r\n,;]", self.cleaned_data["names"]) if name.strip()]


class HowManyForm(forms.Form):
    """In place of `NamesForm` for a pupil, who types no text."""

    names = forms.TypedChoiceField(label=_("Players"), coerce=int)

    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        counts = range(max(2, rules.min_players), rules.max_players + 1)
        self.fields["names"].choices = [(n, n) for n in counts]  # type: ignore[attr-defined]

    def clean_names(self) -> list[str]:
        return [numbered_name(seat) for seat in range(self.cleaned_data["names"])]


def _thirds() -> dict[str, dict[str, str]]:
    return {
        property_heading(name): {
            f"{name} {value}": only_cards_with(name=name, value=value) for value in values
        }
        for name, values in pack_to_names(CLASSIC_PACK).items()
    }


class HouseRulesForm(forms.Form):
    """Only ever drawn: the room sends its values to the API."""

    third = forms.ChoiceField(label=_("Third of the pack"), choices=_thirds, required=False)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        labels = {key: label for group in _thirds().values() for key, label in group.items()}
        themed = {key: parts for key, label in labels.items() if (parts := color_parts(label))}
        self.fields["third"].widget.attrs["data-parts"] = json.dumps(themed)
        self.fields |= {name: field_for(name) for name in ROOM_KEYS}
        self.initial["tables"] = Rules().tables
