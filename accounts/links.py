from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from accounts.models import User
from config.address import site_address


def password_link(user: User, address: str = "") -> str:
    """A link that sets the user's password, and stops working once it has."""
    arguments = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    return (address or site_address()) + reverse("account_reset_password_from_key", args=arguments)
