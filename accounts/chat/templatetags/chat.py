from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from accounts.chat import reports
from accounts.chat.access import Access
from accounts.chat.models import MESSAGES_KEPT_DAYS, TEXT_LENGTH, Preset
from accounts.chat.places import find_place
from accounts.models import User

register = template.Library()


@register.inclusion_tag("chat/_panel.html", takes_context=True)
def chat_panel(context: template.Context, kind: str, place_id: str) -> dict[str, Any]:
    """The page must also load `chat.css`, and pass its socket's messages to `chat-link.js`."""
    user = context["visitor"].user
    place = None if settings.CHAT == "off" else find_place(f"{kind}.{place_id}")
    if place is None or not (access := Access(place, user)).may_read:
        return {}
    has_account = user is not None and not user.is_guest
    return {
        "access": access,
        "kind": kind,
        "address": reverse(f"{kind}_chat", args=[place_id]),
        # Not `may_type`, which in an event changes while the page is open.
        "has_field": has_account and access.takes_text,
        "takes_text": access.takes_text,
        "presets": Preset.choices,
        "longest": TEXT_LENGTH,
        "days": MESSAGES_KEPT_DAYS,
        "come_back": context["come_back"],
        "csrf_token": context["csrf_token"],
    }


@register.simple_tag
def open_reports(staff: User) -> int:
    return reports.waiting_for(staff).count()


@register.filter
def place_url(key: str) -> str:
    kind, _dot, place_id = key.partition(".")
    return reverse(kind, args=[place_id])
