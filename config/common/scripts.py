"""What a page's ES module imports, and the translations that those files need."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Final

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from config.common.languages import is_offered

_IMPORT: Final = re.compile(r'^(?:import|}) .*?"\./([\w-]+\.js)";$', re.MULTILINE)
_LATER_IMPORT: Final = re.compile(r'\bimport\("\./([\w-]+\.js)"\)(?!\.[A-Z])')
_OWN_STRINGS: Final = re.compile(r'\bloadStringsOf\("([\w-]+\.js)"\)')
_STRING: Final = re.compile(r'"((?:[^"\\\n]|\\.)*)"')
# gettext puts this between a message's context and its text.
_CONTEXT_END: Final = "\x04"


@cache
def imports_of(name: str) -> frozenset[str]:
    """Everything that must be loaded before `js/NAME` can run."""
    direct = _IMPORT.findall(source_of(name))
    return frozenset(direct).union(*map(imports_of, direct))


def late_addresses(name: str) -> set[str]:
    """All that a page may yet fetch once `js/NAME` has loaded: modules, and their own strings."""
    loadable = _loadable_from(name)
    addresses = {static(f"js/{each}") for each in loadable}
    for later in _OWN_STRINGS.findall("\n".join(map(source_of, loadable))):
        addresses |= {reverse("strings", args=[translation.get_language(), later])}
        addresses |= late_addresses(later)
    return addresses


@require_safe
@gzip_page
def strings(request: HttpRequest, language: str, name: str) -> HttpResponse:
    """A script that hands `i18n.js` one language's translations for one module and its imports."""
    if not (is_offered(language) and finders.find(f"js/{name}")):
        raise Http404
    response = HttpResponse(_strings_script(language, name), "text/javascript; charset=utf-8")
    # As for static files: in development the address stays the same when a translation changes.
    patch_cache_control(response, max_age=settings.SERVESTATIC_MAX_AGE, immutable=True)
    return response


@cache
def _strings_script(language: str, name: str) -> str:
    with translation.override(language):
        whole: Any = _WholeCatalogue().get(HttpRequest())
    known = _keys_used_by(_loaded_before(name), whole["catalog"])
    wanted = _keys_used_by(_loadable_from(name), whole["catalog"]) - known
    messages = {key: text for key, text in whole["catalog"].items() if key in wanted}
    as_json = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return (
        "(self.catalogues??=[]).push({address:document.currentScript?.src,"
        f"plural:n=>+({whole['plural']}),messages:{as_json}}})"
    )


def _keys_used_by(scripts: Iterable[str], keys: Iterable[str]) -> set[str]:
    used = {text for each in scripts for text in _STRING.findall(source_of(each))}
    return {key for key in keys if used.issuperset(key.split(_CONTEXT_END))}


def _loaded_before(name: str) -> set[str]:
    """For a module that is fetched with `loadStringsOf`, the scripts that are surely there."""
    loaded = [{each, *imports_of(each)} for each in fetchers_of(name)]
    return set.intersection(*loaded) if loaded else set()


def fetchers_of(name: str) -> set[str]:
    """The scripts that fetch `js/NAME` with its strings, once it is needed."""
    return {script for script, fetched in _fetched_by_script().items() if name in fetched}


@cache
def _fetched_by_script() -> dict[str, list[str]]:
    paths = (Path(path) for finder in finders.get_finders() for path, _ in finder.list([]))
    names = (path.name for path in paths if path.parent == Path("js") and path.suffix == ".js")
    return {name: _OWN_STRINGS.findall(source_of(name)) for name in names}


class _WholeCatalogue(JavaScriptCatalog):
    # The scripts' messages are in the same file as all others.
    domain = "django"

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> Any:
        return context


def _loadable_from(name: str) -> set[str]:
    """The module and all that it may import, but for those that fetch their own strings."""
    found: set[str] = set()
    waiting = {name}
    while waiting:
        found |= waiting
        source = "\n".join(map(source_of, waiting))
        later = set(_LATER_IMPORT.findall(source)) - set(_OWN_STRINGS.findall(source))
        waiting = {*_IMPORT.findall(source), *later} - found
    return found


def source_of(name: str) -> str:
    return Path(str(finders.find(f"js/{name}"))).read_text(encoding="utf-8")
