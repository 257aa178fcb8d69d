from django.conf import settings
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import require_scope
from accounts.card_keys import validate_card_keys
from accounts.models import Scope
from config.common.api.routes import Route, StrictSerializer
from config.common.zones import validate_zone


class OwnColorSerializer(serializers.Serializer[None]):
    hex = serializers.RegexField("^#[0-9a-f]{6}$")
    word = serializers.RegexField("^[a-z]{1,12}$")
    letter = serializers.RegexField("^[A-Z][a-z]?$")


class PreferencesSerializer(StrictSerializer):
    """Only what the user has chosen is stored. The defaults are the browser's."""

    theme = serializers.ChoiceField(["auto", "light", "dark"], required=False)
    palette = serializers.ChoiceField(["standard", "printed", "contrast", "own"], required=False)
    colors = serializers.ListField(
        child=OwnColorSerializer(), min_length=4, max_length=4, required=False
    )
    letters = serializers.BooleanField(required=False)
    card_orientation = serializers.ChoiceField(["auto", "upright", "sideways"], required=False)
    close_gaps = serializers.BooleanField(required=False)
    focus_mode = serializers.BooleanField(required=False)
    keys = serializers.BooleanField(required=False)
    card_keys = serializers.ListField(
        child=serializers.CharField(max_length=20), required=False, validators=[validate_card_keys]
    )
    sound = serializers.BooleanField(required=False)
    volume = serializers.IntegerField(min_value=0, max_value=100, required=False)
    time_zone = serializers.CharField(
        max_length=64, allow_blank=True, required=False, validators=[validate_zone]
    )
    language = serializers.ChoiceField(settings.LANGUAGES, allow_blank=True, required=False)
    hide_online = serializers.BooleanField(required=False)
    challenges = serializers.ChoiceField(["everybody", "following", "nobody"], required=False)


class PreferencesView(Route):
    serializer_class = PreferencesSerializer
    open_methods = ()

    def get(self, request: Request) -> Response:
        """The preferences that the caller has chosen."""
        return Response(require_scope(request, Scope.READ).user.preferences)

    def patch(self, request: Request) -> Response:
        """Change some of them."""
        changes = self.read_body(PreferencesSerializer)
        user = require_scope(request, Scope.PLAY).user
        user.change_preferences(changes)
        return Response(user.preferences)
