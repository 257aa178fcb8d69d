from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from config.common.scripts import imports_of

register = template.Library()


@register.simple_tag
def module(name: str) -> SafeString:
    """Loads `js/NAME` with its translations, and its imports at once rather than level by level."""
    return format_html(
        '{}<script type="module" src="{}"></script>',
        _fetched(name, imports_of(name)),
        static(f"js/{name}"),
    )


@register.simple_tag
def preload(name: str) -> SafeString:
    """Fetches a module that another will import, without running it before that one's strings."""
    return _fetched(name, {name, *imports_of(name)})


def _fetched(name: str, scripts: Iterable[str]) -> SafeString:
    urls = [(static(f"js/{each}"),) for each in sorted(scripts)]
    links = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    return format_html("{}{}", _translations(name), links)


def _translations(name: str) -> str:
    if (language := get_language()) == "en" or "i18n.js" not in imports_of(name):
        return ""
    # Deferred scripts and modules run in the order in which they stand in the page.
    address = reverse("strings", args=[language, name])
    return format_html('<script defer src="{}"></script>', address)
