from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from config.common.api.routes import StrictSerializer
from games.catalogue.api import RulesField
from games.models import Ruleset
from games.play.creation import make_setup
from games.play.disclosure import alias_of
from games.rules.commands import Configure
from games.rules.errors import RulesError
from games.rules.state import Setup
from games.sentences.formats import excerpt


class RulesetField(serializers.SlugField):
    def run_validation(self, data: Any = serializers.empty) -> Ruleset:
        slug = super().run_validation(data)
        ruleset = Ruleset.objects.filter(slug=slug).first()
        if ruleset is None:
            detail = _("There is no ruleset “%(slug)s”.") % {"slug": excerpt(slug)}
            raise serializers.ValidationError(detail)
        return ruleset


class NewGameSerializer(StrictSerializer):
    ruleset = RulesetField()
    rules = RulesField(default=None, allow_null=True, help_text="House rules.")
    deck = serializers.ListField(
        child=serializers.CharField(), default=None, allow_null=True, max_length=1000
    )
    private = serializers.BooleanField(default=False)
    rated = serializers.BooleanField(default=False)
    local_players = serializers.ListField(
        child=serializers.CharField(), default=None, max_length=100
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        try:
            setup = make_setup(
                attrs["ruleset"],
                attrs["rules"],
                attrs["deck"] or (),
                private=attrs["private"],
                rated=attrs["rated"],
            )
        except RulesError as error:
            raise serializers.ValidationError(error.fields) from None
        return {"setup": setup, "local_players": attrs["local_players"]}


class ChangeGameSerializer(StrictSerializer):
    ruleset = serializers.CharField(required=False)
    rules = RulesField(required=False, allow_null=True)
    private = serializers.BooleanField(required=False)
    rated = serializers.BooleanField(required=False)

    def as_command(self, current: Setup) -> Configure:
        """New rules replace the old ones whole, and bring a new deck."""
        changes = dict(self.validated_data)
        private, rated = changes.pop("private", None), changes.pop("rated", None)
        if not changes:
            return Configure(None, private, rated)
        # A socket's view names a private ruleset by its alias, which a client may send back.
        if changes.get("ruleset") == alias_of(current.ruleset):
            changes["ruleset"] = current.ruleset
        fresh = NewGameSerializer(data={"ruleset": current.ruleset, **changes})
        fresh.is_valid(raise_exception=True)
        return Configure(fresh.validated_data["setup"], private, rated)


class AgainQuery(serializers.Serializer[Any]):
    auto_start = serializers.BooleanField(
        default=False,
        help_text="If this opens the room, it starts by itself once all who played are in it.",
    )
    even = serializers.BooleanField(
        default=False,
        help_text="For the next game's host: set the handicaps that would have made this one even.",
    )


class SitterSerializer(serializers.Serializer[Any]):
    user_id = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    wins = serializers.IntegerField(help_text="A tie is nobody's win.")
    agreed = serializers.BooleanField(
        allow_null=True, help_text="Null for a bot, and while there is no room."
    )
    handicap = serializers.IntegerField(help_text="Seconds of rest in the next game.")
    offered_handicap = serializers.IntegerField(
        allow_null=True, help_text="The seconds that would have made the last game even."
    )


class SittingSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="Finished so far, with no break of over an hour.")
    players = SitterSerializer(many=True, help_text="Those of the last game.")
    room = serializers.CharField(allow_null=True, help_text="The next game's id, until its deal.")


class TurnedSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    flips = serializers.IntegerField(help_text="How many the player has made so far.")
    slots = serializers.ListField(child=serializers.IntegerField(), help_text="In their order.")
    cards = serializers.ListField(child=serializers.CharField(), help_text="One for each slot.")
