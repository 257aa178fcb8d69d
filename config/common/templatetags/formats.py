from datetime import datetime

import segno
from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_FORMATS = {"date": "j M Y", "full": "j M Y, H:i T", "time": "H:i T"}


@register.filter
def moment(when: datetime, style: str = "full") -> SafeString:
    """`times.js` rewrites it in the visitor's own time zone."""
    text = dateformat.format(timezone.localtime(when), _FORMATS[style])
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>', when.isoformat(), style, text
    )


@register.simple_tag
def countdown(until: datetime, *, reloads: bool = False) -> SafeString:
    """Needs `countdown.js`."""
    ms = int((until - timezone.now()).total_seconds() * 1000)
    flag = " reloads" if reloads else ""
    return format_html('<tercet-countdown role="timer" ms="{}"{}></tercet-countdown>', ms, flag)


@register.filter
def clock(ms: int) -> str:
    """Such as 1:07.4."""
    minutes, tenths = divmod(ms // 100, 600)
    head = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{head}:{tenths / 10:04.1f}"


@register.filter
def seconds(ms: float | None) -> str:
    return "–" if ms is None else f"{ms / 1000:.1f}\N{NO-BREAK SPACE}s"


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "±0"


@register.filter
def qr_code(text: str) -> SafeString:
    code = segno.make_qr(text).svg_inline(
        border=3, light="white", omitsize=True, svgclass="qr-code", title="QR code"
    )
    return mark_safe(code)  # noqa: S308 (only the drawing, none of the text)
