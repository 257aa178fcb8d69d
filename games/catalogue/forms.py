from typing import Any, Final

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from games.catalogue.files import LARGEST_FILE, RulesetFile, read_file
from games.models import Ruleset
from games.rules.cards import PROPERTIES, pack_to_names
from games.rules.errors import RulesError
from games.rules.figures import suggested_table
from games.rules.keys import KEYS, Choice, Number, keys_for
from games.rules.ruleset import Rules
from games.rules.validation import clean_keys
from games.sentences.cards import property_heading, value_word

_SET_KEYS: Final = ("match", "set_size", "purity")
_TABLE_KEYS: Final = ("play", "table", "sets", "tables", "turn_seconds")
# Left empty, these follow the other keys.
_FOLLOWING_KEYS: Final = ("pack_size", "set_size", "extra")


class DesignerForm(forms.ModelForm[Ruleset]):
    """A field for each key, and a row of ticks for each property of the pack."""

    # Set by validation, if the rules can work, or could with another size of table.
    rules: Rules | None = None

    class Meta:
        model = Ruleset
        fields = ["name", "description", "public"]
        labels = {
            "name": pgettext_lazy("of a ruleset", "Name"),
            "description": _("Description"),
            "public": _("List it in the catalogue"),
        }
        help_texts = {
            "public": _("Either way, anybody with a link to it, or to one of its games, can play.")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, values in PROPERTIES.items():
            self.fields[name] = forms.MultipleChoiceField(
                label=property_heading(name),
                choices={value: value_word(value=value) for value in values},
                required=name != "orientation",
                error_messages={"required": _("Tick at least one.")},
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields |= {name: field_for(name) for name in KEYS if name != "pack"}
        # Translators: Under a field, which may be left empty.
        self.fields["set_size"].help_text = _("Empty for the usual number.")
        # Translators: Under a field for a number of cards, which may be left empty.
        self.fields["extra"].help_text = _("Empty for as many as a set has.")

    @staticmethod
    def values_for(keys: dict[str, Any]) -> dict[str, Any]:
        """The form's values for keys that are each valid, though perhaps not together."""
        rules = Rules.from_keys(keys)
        values = {name: getattr(rules, name) for name in KEYS if name != "pack"}
        return (
            values | {name: keys.get(name) for name in _FOLLOWING_KEYS} | pack_to_names(rules.pack)
        )

    def sections(self) -> dict[str, list[forms.BoundField]]:
        placed = ("pack", "pack_size", *_SET_KEYS, *_TABLE_KEYS)
        names = {
            "ticks": tuple(PROPERTIES),
            "pack": ("pack_size",),
            "set": _SET_KEYS,
            "table": _TABLE_KEYS,
            "more": tuple(name for name in KEYS if name not in placed),
            "about": self.Meta.fields,
        }
        return {section: [self[name] for name in names[section]] for section in names}

    def clean(self) -> None:
        values = self.cleaned_data
        if any(name in KEYS or name in PROPERTIES for name in self.errors):
            return
        given = {name: values.get(name) for name in keys_for(values["play"] or "race")}
        given["pack"] = {name: values[name] for name in PROPERTIES if values[name]}
        defaults = Rules().every_key() | self.values_for({})
        keys = {
            name: given[name] for name in given if given[name] not in (None, "", defaults[name])
        }
        try:
            self.instance.set_keys(keys)
        except RulesError as error:
            if list(error.fields) == ["table"]:
                self.rules = _with_a_table_that_fits(keys)
            for name, reason in error.fields.items():
                self.add_error(name if name in self.fields else None, reason)
        else:
            self.rules = self.instance.rules

    def rule_errors(self) -> list[tuple[str, str]]:
        """The errors in the rules, each with its field's label. Those in the name are left out."""
        return [
            (str(self[name].label if name in self.fields else _(KEYS["pack"].label)), str(error))
            for name, errors in self.errors.items()
            if name not in self.Meta.fields
            for error in errors
        ]


def _with_a_table_that_fits(keys: dict[str, Any]) -> Rules:
    rules = Rules.from_keys(keys)
    return replace(rules, table=suggested_table(rules))


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Ruleset file"),
        help_text=_("TOML or JSON. It opens in the designer, where you can check it and save it."),
        widget=forms.FileInput({"accept": ".toml,.json,.txt"}),
    )

    def clean_file(self) -> RulesetFile:
        upload: UploadedFile = self.cleaned_data["file"]
        try:
            file = read_file(upload.read(LARGEST_FILE + 1))
            name = file.name or (upload.name or "").rpartition(".")[0]
            return file._replace(name=name, keys=clean_keys(file.keys))
        except RulesError as error:
            raise forms.ValidationError(
                [
                    why
                    if key == "file"
                    else _("%(field)s: %(reason)s") % {"field": key, "reason": why}
                    for key, why in error.fields.items()
                ]
            ) from None


def field_for(name: str) -> forms.Field:
    """The input for a ruleset's key. Judging its value is left to the validator."""
    key = KEYS[name]
    about: dict[str, Any] = {
        "label": _(key.label),
        "help_text": key.help and _(key.help),
        "required": False,
    }
    field: forms.Field
    if isinstance(key, Number):
        field = forms.IntegerField(**about)
        field.widget.attrs |= {"min": key.least, "max": key.most}
    elif isinstance(key, Choice):
        field = forms.ChoiceField(
            choices={value: _(label) for value, label in key.choices.items()}, **about
        )
    else:
        field = forms.BooleanField(**about)
    field.widget.attrs["data-plays"] = " ".join(key.plays)
    return field
