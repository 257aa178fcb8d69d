from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.models import Scope
from config.common.api.errors import ApiError
from config.common.api.routes import Route, StrictSerializer
from config.common.limits import Limit
from games.history.api import AboutPlayer
from games.learn.blind_spots import Findings, Tendency
from games.learn.study import findings_in_packs
from games.models import Ruleset


class TendencySerializer(serializers.Serializer[Tendency]):
    kind = serializers.CharField(
        help_text="For each property in a card's order: 0 if the same, 2 if paired, or else 1."
    )
    name = serializers.CharField()
    offered = serializers.IntegerField()
    taken = serializers.IntegerField()
    expected = serializers.FloatField(help_text="By chance.")
    is_blind_spot = serializers.BooleanField()


class FindingsSerializer(serializers.Serializer[Findings]):
    choices = serializers.IntegerField()
    kinds = TendencySerializer(many=True, help_text="Empty until there are enough choices.")


class PackFindingsSerializer(FindingsSerializer):
    ruleset = serializers.SlugField(help_text="The plainest with this pack.")


class BlindSpotsSerializer(FindingsSerializer):
    other_packs = PackFindingsSerializer(many=True, help_text="The rest is for the classic pack.")


class BlindSpotsView(AboutPlayer):
    """How often a player takes each kind of set, against what chance would give."""

    serializer_class = BlindSpotsSerializer

    def get(self, request: Request, username: str) -> Response:
        if not self.profile.shows_progress:
            raise ApiError(403, "permission_denied", _("You may not do that."))
        classic, *others = (
            vars(findings) | {"ruleset": pack.ruleset.slug}
            for pack, findings in findings_in_packs(self.profile.player)
        )
        return self.answer(classic | {"other_packs": others})


class FinishTutorialView(Route):
    """Record that the caller has reached the end of a ruleset's tutorial. It takes no body."""

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        user = require_scope(request, Scope.PLAY).user
        if user.is_guest:
            raise ApiError(403, "missing_scope", _("Guests cannot do that: it needs an account."))
        Limit.COMMANDS.spend(user.pk)
        self.read_body(StrictSerializer)
        ruleset = get_object_or_404(Ruleset, slug=slug)
        user.tutorials.update_or_create(
            ruleset=ruleset.slug, defaults={"finished_at": timezone.now()}
        )
        return Response(status=204)
