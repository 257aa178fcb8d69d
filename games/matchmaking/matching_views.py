"""The pages and buttons of challenges and of the queue."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.visitors import Visitor
from games.matchmaking import challenges, queue, seating
from games.matchmaking.forms import ChallengeForm
from games.models import Ruleset
from games.ratings.tables import require_ladder
from games.rules.step import Refused


@require_http_methods(["GET", "POST"])
def challenge(request: HttpRequest, username: str) -> HttpResponse:
    visitor = Visitor.of(request)
    player = challenges.player_named(username, visitor.user)
    if player is None:
        raise Http404
    if player == visitor.user:
        return redirect(player)
    form = ChallengeForm(request.POST if request.method == "POST" else None, visitor.user, player)
    if form.is_valid():
        try:
            challenges.send(visitor.as_player(), player, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(player)
    return render(request, "matchmaking/challenge.html", {"player": player, "form": form})


@require_POST
def accept(request: HttpRequest, challenge_id: int) -> HttpResponse:
    try:
        accepted = challenges.accept(_user(request), challenge_id)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect("game", accepted.game_id) if accepted.game_id else _back(request)


@require_POST
def decline(request: HttpRequest, challenge_id: int) -> HttpResponse:
    return _end(request, challenges.decline, challenge_id)


@require_POST
def withdraw(request: HttpRequest, challenge_id: int) -> HttpResponse:
    return _end(request, challenges.withdraw, challenge_id)


@require_POST
def join_queue(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset, visitor = get_object_or_404(Ruleset, slug=require_ladder(slug)), Visitor.of(request)
    if not visitor.is_registered:
        messages.info(request, _("A rated game needs an account, to keep your rating in."))
        return redirect_to_login(reverse("rankings", args=[slug]))
    user = visitor.as_player()
    if game := seating.games_with_others([user.pk]).get(user.pk):
        # A second tap may arrive just after the first has found a game.
        is_new = game.board is None
        return (
            redirect("game", game.id)
            if is_new
            else _refused(request, seating.AlreadyPlaying(game.id))
        )
    try:
        game_id = queue.join(user, ruleset, in_browser=True)
    except Refused as refusal:
        return _refused(request, refusal)
    return redirect("game", game_id) if game_id else _back(request)


@require_POST
def leave_queue(request: HttpRequest, slug: str) -> HttpResponse:
    queue.leave(_user(request), require_ladder(slug))
    return _back(request)


def _user(request: HttpRequest) -> User:
    if user := Visitor.of(request).user:
        return user
    raise PermissionDenied


def _end(
    request: HttpRequest, how: Callable[[User, int], object], challenge_id: int
) -> HttpResponse:
    try:
        how(_user(request), challenge_id)
    except Refused as refusal:
        return _refused(request, refusal)
    return _back(request)


def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    messages.error(request, str(refusal))
    if isinstance(refusal, seating.AlreadyPlaying):
        return redirect("game", refusal.game_id)
    return _back(request)


def _back(request: HttpRequest) -> HttpResponse:
    """A notice's buttons are on every page, and leave the person where they were."""
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page if is_ours else reverse("home"))
