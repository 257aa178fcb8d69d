from typing import Any

from django import template

from config.common.address import invitation_address
from games.previews.content import preview_of_site

register = template.Library()


@register.inclusion_tag("previews/_tags.html", takes_context=True)
def preview_tags(context: template.Context) -> dict[str, Any]:
    request, own = context.get("request"), context.get("link_preview")
    # An error page is made without the request, and has no address to give.
    address = invitation_address(request) if request else ""
    return {
        "preview": own or preview_of_site(),
        "address": address,
        # The address of some other pages is a secret, such as that for setting a password.
        "path": request.path if request and own else "",
    }
