from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.social import notices
from accounts.visitors import Visitor


@require_safe
@never_cache
def toasts(request: HttpRequest) -> HttpResponse:
    """The visitor's notices as a part of a page. `next` is the page that will show them."""
    user = Visitor.of(request).user
    context = {
        "notices": notices.read_for(user.pk) if user else [],
        "next": request.GET.get("next"),
    }
    return render(request, "social/notices.html", context)
