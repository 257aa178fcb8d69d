"""Clubs and classes both have seasons, so these decorators choose between their two guards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache

from accounts import privacy
from accounts.visitors import Visitor
from config.common.api.errors import ApiError
from tournaments.clubs import access
from tournaments.clubs.clubhouse.views.common import for_organisers, for_visitors
from tournaments.clubs.views.common import View, for_teachers


def for_readers(view: View) -> View:
    """For whoever may see the club, or is in the class."""
    return _either(view, for_visitors, _for_the_class)


def for_leaders(view: View) -> View:
    return _either(view, for_organisers, for_teachers)


def for_visitors_or_teachers(view: View) -> View:
    return _either(view, for_visitors, for_teachers)


@contextmanager
def showing_refusal(request: HttpRequest) -> Iterator[None]:
    """Turns a refusal into a message, and lets the view go on to its redirect."""
    try:
        yield
    except ApiError as refusal:
        messages.error(request, str(refusal))


def _either(
    view: View, of_a_club: Callable[[Any], View], of_a_class: Callable[[Any], View]
) -> View:
    in_a_club, in_a_class = of_a_club(view), of_a_class(view)

    @wraps(view)
    def answer(request: HttpRequest, club_id: str, **arguments: Any) -> HttpResponseBase:
        is_own_class = club_id in privacy.classrooms_of(Visitor.of(request).user)
        return (in_a_class if is_own_class else in_a_club)(request, club_id, **arguments)

    return answer


def _for_the_class(view: View) -> View:
    @never_cache
    def answer(request: HttpRequest, club_id: str, **arguments: Any) -> HttpResponseBase:
        return view(request, access.class_of(club_id, Visitor.of(request).user), **arguments)

    return answer
