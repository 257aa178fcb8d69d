"""The pages."""

from io import BytesIO

import segno
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms import NicknameForm
from accounts.models import User
from accounts.visitors import Visitor
from config.common.address import invitation_address, is_local
from config.common.clock import now_ms
from config.common.limits import Limit
from games.catalogue.gentle import gentle_rules
from games.catalogue.presenting import rules_in_brief
from games.models import Ruleset
from games.play import creation, store
from games.play.audiences import audience_of
from games.play.disclosure import alias_of, view_for
from games.play.forms import HouseRulesForm, HowManyForm, NamesForm, NewGameForm
from games.play.page_names import names_for_scripts
from games.play.pass_and_play import open_shared_game
from games.play.previews import preview_of_game
from games.play.sitting import sitting_at
from games.play.write import Submission
from games.play.writer import submit
from games.rules.commands import Join
from games.rules.describe import how_to_play
from games.rules.state import Status
from games.rules.step import Outcome, Refused


@require_POST
def new_game(request: HttpRequest, *, gentle: bool = False) -> HttpResponse:
    form = NewGameForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    ruleset, company = form.cleaned_data["ruleset"], form.cleaned_data["company"]
    house_rules = gentle_rules(ruleset) if gentle else None
    setup = creation.make_setup(ruleset, house_rules, private=company != "anybody")
    host = Visitor.of(request).as_player()
    game = creation.open_game(host, setup)
    if company == "alone" and setup.rules.min_players == 1:
        creation.start_soon(game, host)
    elif company == "bot":
        creation.add_bots(game, host, [1])
    return redirect("game", game.id)


@require_http_methods(["GET", "POST"])
def pass_and_play(request: HttpRequest, slug: str) -> HttpResponse:
    ruleset = get_object_or_404(Ruleset, slug=slug)
    if not ruleset.rules.can_share_a_device:
        raise Http404
    posted, user = request.POST if request.method == "POST" else None, Visitor.of(request).user
    form = HowManyForm(posted, ruleset.rules) if user and user.is_pupil else NamesForm(posted)
    if form.is_valid():
        keeper = Visitor.of(request).as_player()
        try:
            game = open_shared_game(
                keeper, creation.make_setup(ruleset), form.cleaned_data["names"]
            )
        except ValidationError as error:
            form.add_error("names", error)
        else:
            return redirect("game", game.id)
    return render(request, "play/pass_and_play.html", {"ruleset": ruleset, "form": form})


@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, visitor = store.load(game_id), Visitor.of(request)
    view = view_for(visitor.user, game, insider=audience_of(game, visitor.user).sees_cards)
    # A room's forms and QR code cost more than the rest, and a round asks for many pages at once.
    has_room = game.state.status is Status.WAITING and not game.setup.tournament
    rulesets = _rulesets_to_choose(view["ruleset"], visitor.user) if has_room else []
    rules = game.setup.stakes.rules_to_tell
    context = {
        "game": game,
        "start": {
            "game": view,
            "user_id": visitor.user and visitor.user.pk,
            "now_ms": now_ms(),
            "countdown": creation.COUNTDOWN_SECONDS,
            "rulesets": {ruleset.slug: ruleset.rules.every_key() for ruleset in rulesets},
            "aliases": {alias_of(each.slug): each.slug for each in rulesets if not each.built_in},
            **names_for_scripts(view, rulesets),
        },
        "link_preview": preview_of_game(game),
        "invitation": _invitation(request, game_id),
        "only_local": is_local(invitation_address(request)),
        "rulesets": rulesets,
        "has_room": has_room,
        "rules_to_tell": rules,
        # A template calls these only if it needs them.
        "house_rules_form": HouseRulesForm,
        "name_form": lambda: NicknameForm(initial={"name": visitor.name}),
        "sentences": lambda: list(how_to_play(rules)),
    }
    return render(request, "play/game.html", context)


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    game, visitor = store.load(game_id), Visitor.of(request)
    if "name" in request.POST and not visitor.is_registered:
        others = [
            each.name for each in game.people if not visitor.user or each.user_id != visitor.user.pk
        ]
        form = NicknameForm(request.POST, names_in_use=[*others, *visitor.names_nearby()])
        if not form.is_valid():
            messages.error(request, str(form.errors["name"][0]))
            return redirect("game", game_id)
        visitor.rename(form.cleaned_data["name"])
    player = visitor.as_player()
    Limit.COMMANDS.spend(player.pk)
    if game.seat_of(player.pk) is None:
        verdict = submit(Submission(game_id, Join(), store.person_of(player))).verdict
        if verdict.outcome is not Outcome.OK:
            messages.error(request, str(verdict.detail))
    return redirect("game", game_id)


@require_POST
def again(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        game, player = store.load(game_id), Visitor.of(request).as_player()
        game_id = creation.play_again(
            game, player, auto_start="auto_start" in request.POST, even="even" in request.POST
        )
    except creation.NoSeatLeft as refusal:
        game_id = refusal.game_id
        messages.info(request, _("It was too late for a seat in this game, so you are watching."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("game", game_id)


@require_safe
@never_cache
def sitting(request: HttpRequest, game_id: str) -> HttpResponse:
    """A part of a page. It is empty for watchers, since the other games may be private."""
    game, user = store.load(game_id), Visitor.of(request).user
    shown = sitting_at(game, user.pk) if user and creation.may_play_again(game, user) else None
    return render(request, "play/_sitting.html", {"sitting": shown})


@require_safe
@never_cache
def rules_in_words(request: HttpRequest, game_id: str) -> HttpResponse:
    """Fetched on demand, so that the game's page holds no card but those on the table."""
    rules = store.load(game_id).setup.stakes.rules_to_tell
    return render(request, "play/_rules_parts.html", rules_in_brief(rules))


@require_safe
def qr_code(request: HttpRequest, game_id: str) -> HttpResponse:
    image = BytesIO()
    code = segno.make_qr(_invitation(request, game_id))
    code.save(image, kind="svg", border=3, light="white", omitsize=True)
    return HttpResponse(image.getvalue(), "image/svg+xml")


def _invitation(request: HttpRequest, game_id: str) -> str:
    return invitation_address(request) + reverse("game", args=[game_id])


def _rulesets_to_choose(current: str, user: User | None) -> list[Ruleset]:
    wanted = Q(built_in=True) | Q(slug=current)
    return list(Ruleset.objects.filter(wanted | Q(owner=user) if user else wanted))
