from functools import lru_cache

from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.previews.content import Scene


@require_safe
@cache_control(public=True, max_age=7 * 24 * 3600)
def picture(request: HttpRequest, token: str) -> HttpResponse:
    try:
        return HttpResponse(_drawn(token), "image/png")
    except BadSignature:
        raise Http404 from None


@lru_cache(maxsize=64)
def _drawn(token: str) -> bytes:
    # Imported here, so that only a process that draws pays for Pillow.
    from games.previews.drawing import png_of

    return png_of(Scene.from_token(token))
