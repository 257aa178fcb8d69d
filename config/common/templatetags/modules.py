import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^(?:import|}) .*?"\./([\w-]+\.js)";$', re.MULTILINE)


@register.simple_tag
def module(name: str) -> SafeString:
    """Loads `js/NAME`, and all that it imports at once rather than one level at a time."""
    urls = [(static(f"js/{each}"),) for each in sorted(_imports(name))]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    return format_html('{}<script type="module" src="{}"></script>', preloads, static(f"js/{name}"))


@cache
def _imports(name: str) -> frozenset[str]:
    direct = _IMPORT.findall(Path(str(finders.find(f"js/{name}"))).read_text(encoding="utf-8"))
    return frozenset(direct).union(*map(_imports, direct))
