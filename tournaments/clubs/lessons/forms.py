from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Final

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.catalogue.gentle import gentle_rules
from games.catalogue.groups import first_game, grouped_choices
from games.models import Ruleset
from games.rules.commands import LONGEST_REST_SECONDS
from tournaments.clubs import allowances, pupils
from tournaments.clubs.lessons.planning import LARGEST_TABLE, PLAIN_CHOICES, Plan, pupils_here
from tournaments.clubs.models import Club, Lesson, Member, Seating

USUAL_TABLE_SIZE: Final = 3


class LessonForm(forms.Form):
    """A round's choices, which start as those of the class's last round."""

    ruleset = forms.ChoiceField(label=_("Game"))
    table_size = forms.IntegerField(
        label=_("Pupils at a table"), min_value=1, max_value=LARGEST_TABLE
    )
    seating = forms.ChoiceField(label=_("Who sits together"), choices=Seating)
    gentle = forms.BooleanField(
        label=_("Gentle"), help_text=_("Hints are on, and mistakes cost nothing."), required=False
    )
    cooperative = forms.BooleanField(
        label=_("Each table is a team"), help_text=_("They find the sets together."), required=False
    )
    hide_scores = forms.BooleanField(
        label=_("Hide scores"),
        help_text=_("Each child sees only their own, and nobody wins."),
        required=False,
    )
    even_out = forms.BooleanField(
        label=_("Even out each table"),
        help_text=_("Quicker pupils rest after each set, going by their recent games."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, club: Club, teacher: User) -> None:
        last = club.lessons.order_by("id").last()
        offered = Q(built_in=True) | Q(owner=teacher) | Q(slug=last.ruleset if last else "")
        self.club, self.pupils = club, pupils.in_order(club)
        self.rulesets = {each.slug: each for each in Ruleset.objects.filter(offered)}
        super().__init__(data, initial=self._as_last_time(last), label_suffix="")
        self.fields["ruleset"].choices = grouped_choices(self.rulesets.values())  # type: ignore[attr-defined]
        for pupil in self.pupils:
            self.fields[f"table-{pupil.user_id}"] = _number(
                pupil, "table", 1, allowances.PUPILS_IN_A_CLASS
            )
            self.fields[f"rest-{pupil.user_id}"] = _number(pupil, "rest", 0, LONGEST_REST_SECONDS)

    def basics(self) -> list[forms.BoundField]:
        return [self[name] for name in ("ruleset", "table_size", "seating")]

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in ("gentle", "cooperative", "hide_scores", "even_out")]

    def by_hand(self) -> Iterator[tuple[Member, forms.BoundField, forms.BoundField]]:
        for pupil in self.pupils:
            yield pupil, self[f"table-{pupil.user_id}"], self[f"rest-{pupil.user_id}"]

    def has_any_by_hand(self) -> bool:
        return any(
            field.value() not in (None, "") for _, *fields in self.by_hand() for field in fields
        )

    def plan(self) -> Plan:
        chosen, here = self.cleaned_data, pupils_here(self.club)
        ruleset, numbers = self.rulesets[chosen["ruleset"]], self._by_pupil("table")
        rules = gentle_rules(ruleset) if chosen["gentle"] else {}
        if chosen["cooperative"] and not ruleset.rules.cooperative:
            rules["cooperative"] = True
        return Plan(
            ruleset=ruleset,
            rules=rules,
            tables=_tables_by_hand(numbers, here),
            pupils=here,
            handicaps=self._by_pupil("rest"),
            table_numbers=numbers,
            **{name: chosen[name] for name in PLAIN_CHOICES},
        )

    def _by_pupil(self, kind: str) -> dict[int, int]:
        given = {each.user_id: self.cleaned_data[f"{kind}-{each.user_id}"] for each in self.pupils}
        return {user_id: number for user_id, number in given.items() if number is not None}

    def _as_last_time(self, last: Lesson | None) -> dict[str, Any]:
        if last is None or last.ruleset not in self.rulesets:
            return {"ruleset": first_game(), "table_size": USUAL_TABLE_SIZE, "gentle": True}
        ruleset = self.rulesets[last.ruleset]
        return {
            **{name: getattr(last, name) for name in ("ruleset", *PLAIN_CHOICES)},
            # A game that could not be gentle says nothing of what the teacher wants.
            "gentle": gentle_rules(ruleset).items() <= last.rules.items(),
            "cooperative": last.rules.get("cooperative", False),
            **{f"table-{user_id}": number for user_id, number in last.table_numbers.items()},
            **{f"rest-{user_id}": seconds for user_id, seconds in last.handicaps.items()},
        }


def _number(pupil: Member, column: str, least: int, most: int) -> forms.IntegerField:
    attrs = {"aria-labelledby": f"pupil-{pupil.user_id} {column}-column", "class": "short"}
    widget = forms.NumberInput(attrs | {"inputmode": "numeric"})
    return forms.IntegerField(required=False, min_value=least, max_value=most, widget=widget)


def _tables_by_hand(numbers: dict[int, int], here: list[User]) -> list[list[User]]:
    """Without the absent. A child whom they would leave alone is seated like one with no number."""
    tables = defaultdict(list)
    for pupil in here:
        if pupil.pk in numbers:
            tables[numbers[pupil.pk]].append(pupil)
    planned = list(numbers.values())
    return [
        table
        for number, table in sorted(tables.items())
        if len(table) > 1 or planned.count(number) == 1
    ]
