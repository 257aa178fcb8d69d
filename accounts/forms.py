from collections.abc import Iterable
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.api.preferences import PreferencesSerializer
from accounts.links import link_keys
from accounts.models import NAME_LENGTH, User, name_key
from accounts.names import clean_nickname
from config.common.languages import is_offered

# Translators: Under the field for a new password.
_PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common one.")


class NicknameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": NAME_LENGTH}),
        error_messages={"required": gettext_lazy("Type a name.")},
    )

    def __init__(self, *args: Any, names_in_use: Iterable[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.keys_in_use = set(map(name_key, names_in_use))

    def clean_name(self) -> str:
        name = clean_nickname(self.cleaned_data["name"])
        if name_key(name) in self.keys_in_use:
            raise forms.ValidationError(
                _("Somebody you are playing with is already called %(name)s. Add an initial?"),
                params={"name": name},
            )
        return name


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or e-mail")
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["remember"].label = _("Stay logged in on this device")


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    # The preferences that the person chose as a guest, which only their browser knows.
    preferences = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].widget.attrs["maxlength"] = NAME_LENGTH
        # Translators: "It" is the name of a new account.
        self.fields["username"].help_text = _("Other players see it. Letters, digits and . _ -")
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["email"].label = _("E-mail (optional)")
        self.fields["email"].help_text = (
            # Translators: "It" is an e-mail address.
            _("Nobody else sees it. It lets you reset a forgotten password.")
            if settings.MAIL_SERVER
            # Translators: "It" is an e-mail address.
            else _("Nobody else sees it.")
        )

    def clean_preferences(self) -> dict[str, Any]:
        """Drop invalid preferences without an error, since nobody can correct a hidden field."""
        chosen = PreferencesSerializer(data=self.cleaned_data["preferences"] or {})
        return dict(chosen.validated_data) if chosen.is_valid() else {}

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        user.preferences = self.cleaned_data["preferences"]
        if is_offered(chosen := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)):
            user.preferences["language"] = chosen
        user.save(update_fields=["preferences"])


class AddEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("New address")


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("Your e-mail address")

    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().save(request, token_generator=link_keys)


class PasswordLinkForm(allauth.UserTokenForm):  # type: ignore[misc]
    """Checks the key in a link that sets a password."""

    token_generator = link_keys


class ChoosePasswordForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("Password")
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].label = _("Password (again)")


class ConfirmByNameForm(forms.Form):
    """For what cannot be undone."""

    name = forms.CharField(
        label=gettext_lazy("Type your name to confirm"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != self.user.name_key:
            raise forms.ValidationError(
                _("This account's name is %(name)s."), params={"name": self.user.username}
            )


class DeleteAccountForm(ConfirmByNameForm):
    """Confirms that the account is to be erased."""
