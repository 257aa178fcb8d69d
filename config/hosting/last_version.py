"""A page that was opened before an upgrade still gets the scripts that it imports late."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def script(request: HttpRequest, version: str, name: str) -> HttpResponse:
    path = settings.STATIC_ROOT.parent / version / "js" / name
    if not path.is_file():
        raise Http404
    return HttpResponse(path.read_bytes(), "text/javascript; charset=utf-8")
