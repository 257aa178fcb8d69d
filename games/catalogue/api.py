from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.authentication import (
    MayVisit,
    reader,
    require_scope,
)
from accounts.models import Scope, User
from accounts.names import validate_printable
from config.common.api.routes import ListRoute, Route, StrictSerializer
from config.common.limits import Limit
from games.catalogue.groups import GROUPS, group_of
from games.catalogue.ownership import why_cannot_add
from games.models import Ruleset
from games.rules.by_property import by_property, pairs_of
from games.rules.dealing import check_cards
from games.rules.errors import RulesError
from games.rules.explain import why_a_set, why_not_a_set
from games.rules.figures import count_sets
from games.rules.matching import is_set
from games.rules.patterns import Pattern, patterns
from games.rules.schemas import PARTS, RULES_SCHEMA


@extend_schema_field({"type": "object", **RULES_SCHEMA})
class RulesField(serializers.DictField):
    pass


class NewRulesetSerializer(StrictSerializer):
    name = serializers.CharField(max_length=60, validators=[validate_printable])
    description = serializers.CharField(
        max_length=300, required=False, allow_blank=True, validators=[validate_printable]
    )
    public = serializers.BooleanField(required=False)
    rules = RulesField()


class RulesetSerializer(serializers.ModelSerializer[Ruleset]):
    rules = RulesField(source="rules.to_keys")
    cards = serializers.IntegerField(source="rules.pack_size")
    sets = serializers.SerializerMethodField(help_text="Null where counting would be slow.")
    group = serializers.SerializerMethodField(help_text="Its group in the catalogue, if any.")

    class Meta:
        model = Ruleset
        fields = [
            *("slug", "name", "description", "built_in", "public"),
            *("group", "rules", "cards", "sets"),
        ]

    def to_representation(self, instance: Ruleset) -> dict[str, Any]:
        shown = {"name": instance.shown_name, "description": instance.shown_description}
        return super().to_representation(instance) | shown

    def get_sets(self, ruleset: Ruleset) -> int | None:
        return count_sets(ruleset.rules)

    @extend_schema_field(serializers.ChoiceField([each.key for each in GROUPS], allow_null=True))
    def get_group(self, ruleset: Ruleset) -> str | None:
        return group_of(ruleset)


class CardsSerializer(StrictSerializer):
    cards = serializers.ListField(child=serializers.CharField(), max_length=100)


class FindingSerializer(serializers.Serializer[Any]):
    property = serializers.CharField()
    fits = serializers.BooleanField()
    words = serializers.CharField()
    parts = serializers.ListField(child=serializers.ListField(), required=False, help_text=PARTS)


class VerdictSerializer(serializers.Serializer[Any]):
    valid = serializers.BooleanField()
    properties = serializers.DictField(
        child=serializers.ChoiceField([each.value for each in Pattern])
    )
    reason = serializers.CharField()
    explanation = FindingSerializer(many=True)
    pairs = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="In ultra and ghost: each pair, followed by the card that completes it.",
    )


def _designer(request: Request) -> User:
    user = require_scope(request, Scope.PLAY).user
    Limit.RULE_CHECKS.spend(user.pk)
    return user


def _owned(request: Request, slug: str) -> Ruleset:
    ruleset = get_object_or_404(Ruleset, slug=slug)
    if not ruleset.is_owned_by(designer := _designer(request)) or designer.is_pupil:
        raise PermissionDenied(_("Only its owner can change a ruleset."), "not_owner")
    return ruleset


def _saved(ruleset: Ruleset, changes: dict[str, Any]) -> Ruleset:
    try:
        ruleset.set_keys(changes.pop("rules", ruleset.keys))
    except RulesError as error:
        raise ValidationError(error.fields) from None
    for name, value in changes.items():
        setattr(ruleset, name, value)
    ruleset.save()
    return ruleset


class RulesetsView(ListRoute):
    """The public rulesets, and the caller's own."""

    serializer_class = RulesetSerializer

    def get_queryset(self) -> QuerySet[Ruleset]:
        return Ruleset.objects.listed_for(reader(self.request)).order_by("id")

    @extend_schema(
        request=NewRulesetSerializer,
        responses={201: RulesetSerializer},
        examples=[
            OpenApiExample(
                "A wide table", {"name": "Wide", "rules": {"table": 15}}, request_only=True
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """For a registered player: save a ruleset."""
        owner = _designer(request)
        if reason := why_cannot_add(owner):
            raise PermissionDenied(reason)
        return self.answer(_saved(Ruleset(owner=owner), self.read_body(NewRulesetSerializer)), 201)


class RulesetView(Route):
    serializer_class = RulesetSerializer

    def get(self, request: Request, slug: str) -> Response:
        """One ruleset."""
        return self.answer(get_object_or_404(Ruleset, slug=slug))

    @extend_schema(request=NewRulesetSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """For its owner: change a ruleset."""
        ruleset = _owned(request, slug)
        return self.answer(_saved(ruleset, self.read_body(NewRulesetSerializer, partial=True)))

    def delete(self, request: Request, slug: str) -> Response:
        """For its owner: delete a ruleset. Its games stay."""
        _owned(request, slug).delete()
        return Response(status=204)


class CheckView(Route):
    """Whether some cards are a set, and why."""

    open_methods = ("POST",)
    # So it needs neither a scope nor a CSRF token.
    changes_nothing = True
    permission_classes = [MayVisit]
    serializer_class = VerdictSerializer

    @extend_schema(
        request=CardsSerializer,
        examples=[OpenApiExample("A set", {"cards": ["0000", "1011", "2022"]}, request_only=True)],
    )
    def post(self, request: Request, slug: str) -> Response:
        rules = get_object_or_404(Ruleset, slug=slug).rules
        cards = self.read_body(CardsSerializer)["cards"]
        if len(cards) != rules.set_size:
            detail = ngettext(
                "A set has %(count)s card in this ruleset.",
                "A set has %(count)s cards in this ruleset.",
                rules.set_size,
            ) % {"count": rules.set_size}
            raise ValidationError({"cards": detail})
        try:
            check_cards(rules, cards, field="cards")
        except RulesError as error:
            raise ValidationError(error.fields) from None
        valid = is_set(rules, cards)
        reason = why_a_set(rules, cards) if valid else why_not_a_set(rules, cards)[1]
        verdict = {"valid": valid, "properties": patterns(cards), "reason": str(reason)}
        findings = [finding.shown() for finding in by_property(rules, cards)]
        return self.answer(verdict | {"explanation": findings, "pairs": pairs_of(rules, cards)})
