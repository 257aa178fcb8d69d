"""None of these answers depends on who asks, but for its language. Browsers keep them."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from config.common.languages import is_offered
from config.common.scripts import source_of
from games.offline import page
from games.offline.manifest import manifest


@require_safe
@cache_control(no_cache=True)
def offline_game(request: HttpRequest) -> HttpResponse:
    return HttpResponse(page.render())


@require_safe
@cache_control(no_cache=True)
def offline_files(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"edition": page.edition(), "files": page.files()})


@require_safe
@cache_control(no_cache=True)
def web_manifest(request: HttpRequest) -> HttpResponse:
    # A browser asks without cookies, so the page that links here names its language.
    asked = request.GET.get("language")
    with translation.override(asked if is_offered(asked) else translation.get_language()):
        return JsonResponse(manifest(), content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    site = {
        # A browser replaces its worker when any byte differs.
        "version": settings.FINGERPRINT,
        "page": reverse("offline"),
        "list": reverse("offline_files"),
    }
    script = f"const SITE = {json.dumps(site)};\n{source_of('service-worker.js')}"
    return HttpResponse(script, "text/javascript; charset=utf-8")
