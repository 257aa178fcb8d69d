from typing import Any, cast

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.catalogue import featured
from games.catalogue.groups import grouped_choices
from games.matchmaking import seating
from games.models import Ruleset


class ChallengeForm(forms.Form):
    ruleset = forms.ModelChoiceField(
        Ruleset.objects.none(), label=_("Variant"), to_field_name="slug", empty_label=None
    )
    rated = forms.BooleanField(label=_("Rated game"), required=False)

    def __init__(self, data: Any, sender: User | None, recipient: User) -> None:
        super().__init__(data)
        known = Ruleset.objects.filter(
            Q(built_in=True) | Q(owner=sender) if sender else Q(built_in=True)
        )
        for_two = [ruleset for ruleset in known if seating.is_for_two(ruleset)]
        field = cast("forms.ModelChoiceField[Ruleset]", self.fields["ruleset"])
        field.queryset = known.filter(pk__in=[ruleset.pk for ruleset in for_two])
        field.choices = grouped_choices(for_two)
        self.initial = {"ruleset": for_two[0].slug}
        if sender and (last := sender.challenges_sent.order_by("id").last()):
            self.initial = {"ruleset": last.ruleset.slug, "rated": last.rated}
        if sender is None or not (sender.may_be_rated and recipient.may_be_rated):
            del self.fields["rated"]
        else:
            names = ", ".join(ruleset.shown_name for ruleset in featured.rulesets("ladders"))
            help_text = _("These variants have a rating: %(variants)s.")
            self.fields["rated"].help_text = help_text % {"variants": names}
