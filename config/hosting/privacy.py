"""The page that tells visitors what the site stores. Its figures are those that the code uses."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.chat.models import DECISIONS_KEPT_DAYS, MESSAGES_KEPT_DAYS
from accounts.tasks import GUESTS_KEPT_FOR


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "has_chat": settings.CHAT != "off",
        "message_days": MESSAGES_KEPT_DAYS,
        "report_days": DECISIONS_KEPT_DAYS,
        "guest_days": GUESTS_KEPT_FOR.days,
    }
    return render(request, "hosting/privacy.html", context)
