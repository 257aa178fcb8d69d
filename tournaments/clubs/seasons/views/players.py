"""Who is who in a club's events."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import Visitor
from config.common.limits import Limit
from tournaments import player_ids
from tournaments.clubs import access
from tournaments.clubs.clubhouse.views.common import for_organisers, for_visitors, render_tab
from tournaments.clubs.models import Club, Member, Role
from tournaments.clubs.seasons import claims, players
from tournaments.clubs.seasons.views.common import showing_refusal


def _acting_member(request: HttpRequest, club: Club) -> Member:
    if (member := access.membership_of(club, Visitor.of(request).user)) is None:
        raise PermissionDenied
    Limit.CLUB_CHANGES.spend(member.user_id)
    return member


def _ticked(request: HttpRequest) -> list[int]:
    return [int(each[:18]) for each in request.POST.getlist("entries") if each.isdecimal()]


def _could_be(member: Member, player: players.Player, seen: list[players.Appearance]) -> bool:
    account, entries = player_ids.of_account(member.user_id), [each.entry for each in seen]
    return player.is_followed_by_name and not players.shared_event(account, entries)


@for_visitors
@require_safe
def player_list(request: HttpRequest, club: Club) -> HttpResponse:
    everybody = players.players_in(players.entries_seen_by(club, Visitor.of(request).user))
    context = {
        "by_name": [each for each in everybody if each.is_followed_by_name],
        "with_accounts": [each for each in everybody if each.user],
    }
    return render_tab(request, club, "clubs/seasons/players.html", context)


@for_visitors
@require_safe
def player_page(request: HttpRequest, club: Club, player_id: str) -> HttpResponse:
    viewer = Visitor.of(request).user
    player, own = players.find(club, player_id, viewer), access.membership_of(club, viewer)
    appearances = players.appearances_of(club, player, viewer)
    is_organiser = own is not None and own.role == Role.ORGANISER
    may_move = is_organiser or (own is not None and player.user == viewer)
    context = {
        "player": player,
        "appearances": appearances,
        "may_move": may_move and any(each.by_name for each in appearances),
        "may_claim": own and not is_organiser and _could_be(own, player, appearances),
        "own_claim": own and own.claims.filter(player=player.id).first(),
        "candidates": players.candidates_for(club, player) if is_organiser else None,
    }
    return render_tab(request, club, "clubs/seasons/player.html", context)


@for_organisers
@require_POST
def merge(request: HttpRequest, club: Club, player_id: str) -> HttpResponse:
    into = request.POST.get("into", "").replace("\0", "")
    with showing_refusal(request):
        players.merge(club, player_id, into, _ticked(request))
        messages.success(request, _("They are now one person. To undo it, split them here."))
        return redirect("club_player", club.id, into)
    return redirect("club_player", club.id, player_id)


@for_visitors
@require_POST
def split(request: HttpRequest, club: Club, player_id: str) -> HttpResponse:
    member = _acting_member(request, club)
    with showing_refusal(request):
        new = players.split(club, player_id, _ticked(request), member.user)
        messages.success(request, _("These results now belong to a person of their own."))
        if not players.entries_seen_by(club, member.user).filter(player=new).exists():
            return redirect("club_players", club.id)
        return redirect("club_player", club.id, new)
    return redirect("club_player", club.id, player_id)


@for_visitors
@require_POST
def claim(request: HttpRequest, club: Club, player_id: str) -> HttpResponse:
    member = _acting_member(request, club)
    with showing_refusal(request):
        if "take-back" in request.POST:
            member.claims.filter(player=player_id).delete()
        else:
            claims.ask(member, player_id)
    return redirect("club_player", club.id, player_id)


@for_organisers
@require_POST
def answer_claim(request: HttpRequest, club: Club, claim_id: int) -> HttpResponse:
    asked = get_object_or_404(claims.waiting_in(club), pk=claim_id)
    if "confirm" not in request.POST:
        asked.delete()
        return redirect("club_players", club.id)
    with showing_refusal(request):
        return redirect("club_player", club.id, claims.confirm(asked))
    return redirect("club_player", club.id, asked.player)
