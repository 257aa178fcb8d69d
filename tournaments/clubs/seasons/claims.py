"""A member asks for the results of a player with no account, and an organiser answers."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from config.common.api.errors import ApiError
from tournaments import player_ids
from tournaments.clubs import access
from tournaments.clubs.models import Claim, Club, Member, Role
from tournaments.clubs.seasons import players

CLAIMS_OF_A_MEMBER: Final = 10


class Claimed(NamedTuple):
    claim: Claim
    player: players.Player


def ask(member: Member, player_id: str) -> Claim:
    """Nothing moves until an organiser confirms it."""
    with access.changing(member.club):
        if not players.find(member.club, player_id, member.user).is_followed_by_name:
            raise ApiError(409, "has_account", _("Only results with no account can be claimed."))
        entries = players.entries_in(member.club).filter(player=player_id)
        players.require_apart(player_ids.of_account(member.user_id), entries)
        others = waiting_in(member.club).filter(member=member).exclude(player=player_id)
        if others.count() >= CLAIMS_OF_A_MEMBER:
            detail = _("A member’s limit of waiting claims is %(most)s.")
            raise ApiError(409, "too_many_claims", detail % {"most": CLAIMS_OF_A_MEMBER})
        return member.claims.get_or_create(player=player_id)[0]


def confirm(claim: Claim) -> str:
    """Returns the member's player id. Others' claims to the same player lapse."""
    account = player_ids.of_account(claim.member.user_id)
    players.merge(claim.member.club, claim.player, account)
    return account


def waiting_in(club: Club) -> QuerySet[Claim]:
    """Without any whose player has since lost all their entries, as when an event is deleted."""
    present = players.entries_in(club).values("player")
    claims = Claim.objects.filter(member__club=club, player__in=present)
    return claims.select_related("member__user", "member__club").order_by("id")


def seen_by(member: Member) -> QuerySet[Claim]:
    claims = waiting_in(member.club)
    return claims if member.role == Role.ORGANISER else claims.filter(member=member)


def with_players(club: Club, claims: Sequence[Claim]) -> list[Claimed]:
    if not claims:
        return []
    found = {player.id: player for player in players.players_in(players.entries_in(club))}
    return [Claimed(claim, found[claim.player]) for claim in claims if claim.player in found]
