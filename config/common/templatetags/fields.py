from typing import Final

from django import template
from django.forms import BoundField
from django.utils.safestring import SafeString

register = template.Library()

_DIRECTIONS: Final = {
    "text": "auto",
    "textarea": "auto",
    "email": "ltr",
    "number": "ltr",
    "password": "ltr",
    "url": "ltr",
}


@register.filter
def with_direction(field: BoundField) -> SafeString:
    """The widget, with text running as what is typed there does, whatever the page's language."""
    kind = getattr(field.field.widget, "input_type", field.widget_type)
    direction = "ltr" if field.name == "code" else _DIRECTIONS.get(kind)
    return field.as_widget(attrs={"dir": direction} if direction else None)
