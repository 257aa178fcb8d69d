from typing import Any

from django import template
from django.conf import settings

from config.common.address import invitation_address
from games.previews.content import preview_of_site

register = template.Library()


@register.inclusion_tag("previews/_tags.html", takes_context=True)
def preview_tags(context: template.Context) -> dict[str, Any]:
    request, own = context.get("request"), context.get("link_preview")
    # Error pages and the offline game are made without the request.
    address = invitation_address(request) if request else settings.PUBLIC_URL
    return {
        "preview": own or preview_of_site(),
        "address": address,
        # The address of some other pages is a secret, such as that for setting a password.
        "path": request.path if request and own else "",
    }
