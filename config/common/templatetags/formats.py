"""Dates, times and numbers as the reader's language writes them."""

import re
from datetime import date, datetime

import segno
from django import template
from django.utils import dateformat, timezone
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

register = template.Library()

_FORMATS = {
    # Translators: Each date format is in the letters of Django's `date` filter.
    "date": pgettext_lazy("date format", "j M Y"),
    "full": pgettext_lazy("date format", "j M Y, H:i T"),
    "time": pgettext_lazy("date format", "H:i T"),
    "short": pgettext_lazy("date format", "j M"),
    "long": pgettext_lazy("date format", "l j F Y"),
    "long_this_year": pgettext_lazy("date format", "l j F"),
    "month": pgettext_lazy("date format", "F Y"),
    "short_month": pgettext_lazy("date format", "M"),
    "weekday": pgettext_lazy("date format", "D"),
    "weekday_time": pgettext_lazy("date format", "l H:i T"),
}


@register.filter
def day(when: date, style: str = "date") -> str:
    return dateformat.format(when, str(_FORMATS[style]))


@register.filter
def moment(when: datetime, style: str = "full") -> SafeString:
    """A `<time>` element, which `times.js` rewrites in the visitor's own time zone."""
    text = day(timezone.localtime(when), style)
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>', when.isoformat(), style, text
    )


@register.simple_tag
def countdown(until: datetime, *, reloads: bool = False) -> SafeString:
    """A timer that counts down to `until`. The page must load `countdown.js`."""
    ms = int((until - timezone.now()).total_seconds() * 1000)
    flag = " reloads" if reloads else ""
    return format_html('<tercet-countdown role="timer" ms="{}"{}></tercet-countdown>', ms, flag)


@register.filter
def clock(ms: int) -> str:
    """A duration as a stopwatch shows it, such as 1:07.4."""
    minutes, tenths = divmod(ms // 100, 600)
    head = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{head}:{number_format(f'{tenths / 10:04.1f}')}"


@register.filter
def seconds(ms: float | None) -> str:
    if ms is None:
        return "–"
    # Translators: So many seconds, with the usual short sign for them.
    text = _("%(count)s s") % {"count": number_format(f"{ms / 1000:.1f}")}
    return text.replace(" ", "\N{NO-BREAK SPACE}")


@register.filter
def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return pgettext("percentage", "%(count)s%%") % {"count": f"{100 * share:.0f}"}


@register.filter
def decimal(number: str) -> str:
    """A number that is already rounded and written out, with the reader's decimal sign."""
    return number_format(number)


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "±0"


@register.filter
def breakable(address: str) -> SafeString:
    """A web address that wraps before a dot or a slash, where a reader sees that it goes on."""
    parts = re.split(r"(?<![:/])(?=/[^/]|\.\D)", address)
    return format_html_join(mark_safe("<wbr>"), "{}", ((part,) for part in parts))


@register.filter
def qr_code(text: str) -> SafeString:
    code = segno.make_qr(text).svg_inline(
        border=3, light="white", omitsize=True, svgclass="qr-code", title=_("QR code")
    )
    return mark_safe(code)  # noqa: S308 (only the drawing, none of the text)
