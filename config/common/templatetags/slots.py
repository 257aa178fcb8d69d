"""Lets a page show parts from higher apps without naming them."""

from functools import cache

from django import template
from django.apps import apps
from django.template import Engine, TemplateDoesNotExist
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Includes `APP/slots/NAME.html` of each app that has one, in the order of INSTALLED_APPS."""
    engine = Engine.get_default()
    parts = [engine.get_template(each).render(context) for each in _fillers(name)]
    return SafeString("".join(parts))


@cache
def _fillers(name: str) -> list[str]:
    candidates = (f"{app.label}/slots/{name}.html" for app in apps.get_app_configs())
    return [each for each in candidates if _exists(each)]


def _exists(template_name: str) -> bool:
    try:
        Engine.get_default().get_template(template_name)
    except TemplateDoesNotExist:
        return False
    return True
