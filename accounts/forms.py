from collections.abc import Iterable
from typing import Any

from allauth.account import forms as allauth
from django import forms

from accounts.models import NAME_LENGTH, name_key
from accounts.names import clean_nickname


class NicknameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": NAME_LENGTH}),
        error_messages={"required": "Type a name."},
    )

    def __init__(self, *args: Any, names_in_use: Iterable[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.keys_in_use = set(map(name_key, names_in_use))

    def clean_name(self) -> str:
        name = clean_nickname(self.cleaned_data["name"])
        if name_key(name) in self.keys_in_use:
            raise forms.ValidationError(f"Somebody here is already called {name}. Add an initial?")
        return name


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Name"
        self.fields["remember"].label = "Stay logged in on this device"


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        self.fields["username"].widget.attrs["maxlength"] = NAME_LENGTH
        self.fields["username"].help_text = "Other players see it. Letters, digits and . _ -"
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
