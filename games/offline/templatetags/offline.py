from django import template
from django.conf import settings

from games.offline import page

register = template.Library()


@register.simple_tag
def offline_edition() -> str:
    """Empty in development, where files change under the same address and must not be kept."""
    return "" if settings.DEBUG else page.edition()
