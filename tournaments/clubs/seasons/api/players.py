"""The people in a club's events, and members' claims to be one of them."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.models import Scope, User
from config.common.api.errors import ApiError
from config.common.api.routes import ListRoute, StrictSerializer
from config.common.limits import Limit
from tournaments import player_ids
from tournaments.clubs.api.common import ClubRoute
from tournaments.clubs.models import Claim, Member
from tournaments.clubs.seasons import claims, players
from tournaments.models import PLAYER_ID_LENGTH, Entry

ENTRIES_AT_ONCE = 1000


class ClubPlayerSerializer(serializers.Serializer[players.Player]):
    player_id = serializers.CharField(source="id")
    name = serializers.CharField()
    username = serializers.CharField(source="user.username", allow_null=True)


class PlayersEntrySerializer(serializers.Serializer[players.Appearance]):
    id = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name", help_text="As it was entered.")
    event = serializers.CharField(source="entry.tournament.name")
    rank = serializers.IntegerField(source="entry.rank", allow_null=True)
    by_name = serializers.BooleanField(help_text="Only these can be merged or split.")


class SplitSerializer(StrictSerializer):
    entries = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**53),
        max_length=ENTRIES_AT_ONCE,
        required=False,
        help_text="By default, all that were entered by name.",
    )


class MergeSerializer(SplitSerializer):
    into = serializers.CharField(max_length=PLAYER_ID_LENGTH, required=False, help_text="A player.")
    username = serializers.CharField(max_length=150, required=False, help_text="Or a member.")

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if ("into" in values) == ("username" in values):
            # Translators: "into" and "username" are names in the API. Do not translate them.
            raise serializers.ValidationError(_("Send either into or username."))
        return values


class NewClaimSerializer(StrictSerializer):
    player_id = serializers.CharField(max_length=PLAYER_ID_LENGTH)


class PlayerClaimSerializer(serializers.Serializer[claims.Claimed]):
    id = serializers.IntegerField(source="claim.pk")
    username = serializers.CharField(source="claim.member.user.username")
    player_id = serializers.CharField(source="player.id")
    name = serializers.CharField(source="player.name")


class PlayersRoute(ClubRoute):
    """A class has none of these routes, since all its pupils have accounts."""

    serializer_class: Any = ClubPlayerSerializer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.club.is_class:
            raise Http404

    def reading_member(self) -> Member:
        self.require_reader()
        return self._member()

    def acting_member(self) -> Member:
        Limit.CLUB_CHANGES.spend(require_scope(self.request, Scope.PLAY).user.pk)
        return self._member()

    def answer_player(self, player_id: str, viewer: User) -> Response:
        return self.answer(players.find(self.club, player_id, viewer))

    def _member(self) -> Member:
        if not self.own:
            raise ApiError(403, "not_member", _("Only this club’s members can do that."))
        return self.own


class PlayersList(PlayersRoute, ListRoute):
    open_methods = ("GET",)

    @property
    def insider(self) -> User | None:
        """Anybody who is no member is shown what the public is."""
        return self.reading_member().user if self.own else None


class ClubPlayersView(PlayersList):
    """Everybody who has been in the club's events, by name."""

    def get_queryset(self) -> Any:
        return players.players_in(players.entries_seen_by(self.club, self.insider))


class PlayersEntriesView(PlayersList):
    """A player's entries in the club's events, the latest first."""

    serializer_class = PlayersEntrySerializer

    def get_queryset(self) -> Any:
        viewer = self.insider
        player = players.find(self.club, self.kwargs["player_id"], viewer)
        return players.appearances_of(self.club, player, viewer)


class MergeView(PlayersRoute):
    @extend_schema(
        request=MergeSerializer,
        examples=[OpenApiExample("An example", {"username": "ada"}, request_only=True)],
    )
    def post(self, request: Request, club_id: str, player_id: str) -> Response:
        """For an organiser: say that this is another player, or a member. Answers with them."""
        user, body = self.leader(), self.read_body(MergeSerializer)
        into = body.get("into") or players.of_member(self.club, body["username"])
        players.merge(self.club, player_id, into, body.get("entries"))
        return self.answer_player(into, user)


class SplitView(PlayersRoute):
    @extend_schema(
        request=SplitSerializer,
        examples=[OpenApiExample("An example", {"entries": [7]}, request_only=True)],
    )
    def post(self, request: Request, club_id: str, player_id: str) -> Response:
        """Make these entries a person of their own, which also undoes a merge or a claim.

        For an organiser, or the member whom they were given to. Answers with that person.
        """
        is_own = self.own and player_id == player_ids.of_account(self.own.user_id)
        user = self.acting_member().user if is_own else self.leader()
        chosen = self.read_body(SplitSerializer).get("entries")
        new = players.split(self.club, player_id, chosen, user)
        return self.answer(players.players_in(Entry.objects.filter(player=new))[0])


class ClaimsView(PlayersRoute, ListRoute):
    """The claims that wait for an answer: all for an organiser, and their own for a member."""

    serializer_class = PlayerClaimSerializer

    def get_queryset(self) -> QuerySet[Claim]:
        return claims.seen_by(self.reading_member())

    def describe(self, rows: list[Claim], table: Any) -> Any:
        return super().describe(claims.with_players(self.club, rows), table)

    @extend_schema(request=NewClaimSerializer, responses={201: PlayerClaimSerializer})
    def post(self, request: Request, club_id: str) -> Response:
        """For a member: ask for the results of a player who has no account."""
        member = self.acting_member()
        claim = claims.ask(member, self.read_body(NewClaimSerializer)["player_id"])
        return self.answer(claims.with_players(self.club, [claim])[0], 201)


class ClaimView(PlayersRoute):
    def delete(self, request: Request, club_id: str, claim_id: int) -> Response:
        """Take back your claim or, as an organiser, decline one."""
        if self.own and self.own.claims.filter(pk=claim_id).exists():
            self.acting_member()
        else:
            self.leader()
        get_object_or_404(Claim, member__club=self.club, pk=claim_id).delete()
        return Response(status=204)


class ConfirmView(PlayersRoute):
    @extend_schema(request=None)
    def post(self, request: Request, club_id: str, claim_id: int) -> Response:
        """For an organiser: give the member what they claimed. Answers with them as a player."""
        user = self.leader()
        claim = get_object_or_404(claims.waiting_in(self.club), pk=claim_id)
        return self.answer_player(claims.confirm(claim), user)
