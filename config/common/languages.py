"""The site's languages, and the choice of one for a reader. The settings import this."""

from collections.abc import Mapping
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def find_languages(locale_dir: Path) -> list[tuple[str, str]]:
    """English, and every language that has a catalogue: its code, and its name for itself."""
    folders = sorted(path.parts[-3] for path in locale_dir.glob("*/LC_MESSAGES/django.mo"))
    return [(code, _own_name(code)) for code in ("en", *map(translation.to_language, folders))]


def _own_name(code: str) -> str:
    name: str = translation.get_language_info(code)["name_local"]
    return name[0].upper() + name[1:]


def is_offered(code: object) -> bool:
    return any(code == offered for offered, _name in settings.LANGUAGES)


def choose_language(preferred: object, cookies: Mapping[str, str], accept_language: str) -> str:
    """The user's preference, else a guest's cookie, else the header, else the site's language."""
    if is_offered(preferred):
        return str(preferred)
    request = HttpRequest()
    request.COOKIES = dict(cookies)
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(request)
