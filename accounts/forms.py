from typing import Any

from allauth.account import forms as allauth
from django import forms

from accounts.models import NAME_LENGTH
from accounts.names import clean_nickname


class NicknameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": NAME_LENGTH}),
        error_messages={"required": "Type a name."},
    )

    def clean_name(self) -> str:
        return clean_nickname(self.cleaned_data["name"])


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
        self.fields["username"].help_text = "Other players see it. Letters and digits, no spaces."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
