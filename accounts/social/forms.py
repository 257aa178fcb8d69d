from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy


class SearchForm(forms.Form):
    search = forms.CharField(max_length=150)


class PrivacyForm(forms.Form):
    """Its fields are preferences."""

    hide_online = forms.BooleanField(required=False)
    challenges = forms.ChoiceField(
        choices=[
            ("everybody", pgettext_lazy("whose challenges you take", "Everybody")),
            ("following", gettext_lazy("People I follow")),
            ("nobody", pgettext_lazy("whose challenges you take", "Nobody")),
        ]
    )
