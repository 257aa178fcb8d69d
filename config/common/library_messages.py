"""The messages of Django, allauth and DRF that people meet on this site, by their source file.

The libraries' own translations are partial, and formal. Listing a message here enters it in our
catalogue, which Django prefers. Nothing needs to import this module.
"""

from typing import Final

from django.utils.translation import gettext_noop, ngettext_lazy

MESSAGES: Final = {
    "allauth/account/adapter.py": [
        gettext_noop("This account is currently inactive."),
        gettext_noop("This email address is already associated with this account."),
        gettext_noop("Please type your current password."),
        gettext_noop("Incorrect password."),
        gettext_noop("The password reset token was invalid."),
        gettext_noop("Be patient, you are sending too many requests."),
        gettext_noop("Use your password"),
        gettext_noop("Use authenticator app or code"),
    ],
    "allauth/account/fields.py": [
        gettext_noop("Email address"),
        gettext_noop("Forgot your password?"),
    ],
    "allauth/account/forms.py": [
        gettext_noop("Password"),
        gettext_noop("Password (again)"),
        gettext_noop("Current Password"),
        gettext_noop("New Password"),
        gettext_noop("New Password (again)"),
        gettext_noop("Username"),
        gettext_noop("Username or email"),
        gettext_noop("You must type the same password each time."),
    ],
    "allauth/mfa/adapter.py": [
        gettext_noop("Incorrect code."),
    ],
    "allauth/mfa/totp/forms.py": [
        gettext_noop("Authenticator code"),
        gettext_noop("Code"),
    ],
    "allauth/templates/account/messages/email_confirmation_failed.txt": [
        gettext_noop(
            "Unable to confirm %(email)s because it is already confirmed by a different account."
        ),
    ],
    "allauth/templates/account/messages/email_confirmed.txt": [
        gettext_noop("You have confirmed %(email)s."),
    ],
    "allauth/templates/account/messages/email_deleted.txt": [
        gettext_noop("Removed email address %(email)s."),
    ],
    "allauth/templates/account/messages/password_set.txt": [
        gettext_noop("Password successfully set."),
    ],
    "allauth/templates/mfa/messages/recovery_codes_generated.txt": [
        gettext_noop("A new set of recovery codes has been generated."),
    ],
    "allauth/templates/mfa/messages/totp_activated.txt": [
        gettext_noop("Authenticator app activated."),
    ],
    "allauth/templates/mfa/messages/totp_deactivated.txt": [
        gettext_noop("Authenticator app deactivated."),
    ],
    "django/contrib/auth/password_validation.py": [
        gettext_noop("This password is too common."),
        ngettext_lazy(
            "This password is too short. It must contain at least %d character.",
            "This password is too short. It must contain at least %d characters.",
        ),
        ngettext_lazy(
            "Your password must contain at least %(min_length)d character.",
            "Your password must contain at least %(min_length)d characters.",
        ),
        gettext_noop("Your password can’t be a commonly used password."),
    ],
    "django/core/validators.py": [
        gettext_noop("Enter a valid email address."),
        gettext_noop("Ensure this value is less than or equal to %(limit_value)s."),
        gettext_noop("Ensure this value is greater than or equal to %(limit_value)s."),
        ngettext_lazy(
            "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
            "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
        ),
        gettext_noop("Null characters are not allowed."),
    ],
    "django/forms/fields.py": [
        gettext_noop("This field is required."),
        gettext_noop("Enter a whole number."),
        gettext_noop("Enter a number."),
        gettext_noop("Enter a valid date/time."),
        gettext_noop("The submitted file is empty."),
        gettext_noop("Select a valid choice. %(value)s is not one of the available choices."),
    ],
    "rest_framework/exceptions.py": [
        gettext_noop("Authentication credentials were not provided."),
        gettext_noop('Method "{method}" not allowed.'),
        gettext_noop('Unsupported media type "{media_type}" in request.'),
    ],
    "rest_framework/fields.py": [
        gettext_noop("This field may not be null."),
        gettext_noop("This field may not be blank."),
        gettext_noop("Must be a valid boolean."),
        gettext_noop("Not a valid string."),
        gettext_noop("A valid integer is required."),
        gettext_noop('"{input}" is not a valid choice.'),
        gettext_noop("Ensure this field has no more than {max_length} characters."),
        gettext_noop("Ensure this field has no more than {max_length} elements."),
        gettext_noop("Ensure this value is less than or equal to {max_value}."),
        gettext_noop("Ensure this value is greater than or equal to {min_value}."),
        gettext_noop('Expected a list of items but got type "{input_type}".'),
        gettext_noop("This value does not match the required pattern."),
    ],
}
