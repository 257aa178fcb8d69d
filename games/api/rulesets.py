from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import (
    BearerAuthentication,
    HarmlessBrowserAuthentication,
    MayVisit,
    reader,
    require_scope,
)
from accounts.models import Scope, User
from accounts.names import validate_printable
from config.api import CursorPagination, StrictSerializer
from config.limits import Limit
from games.catalogue.ownership import why_cannot_add
from games.models import Ruleset
from games.rules.dealing import check_cards
from games.rules.errors import RulesError
from games.rules.explain import why_a_set, why_not_a_set
from games.rules.figures import count_sets
from games.rules.matching import is_set
from games.rules.patterns import patterns


class RulesetSerializer(StrictSerializer):
    name = serializers.CharField(max_length=60, validators=[validate_printable])
    description = serializers.CharField(
        max_length=300, required=False, allow_blank=True, validators=[validate_printable]
    )
    public = serializers.BooleanField(required=False)
    rules = serializers.DictField()

    def save_as(self, ruleset: Ruleset) -> Response:
        self.is_valid(raise_exception=True)
        changes = dict(self.validated_data)
        try:
            ruleset.set_keys(changes.pop("rules", ruleset.keys))
        except RulesError as error:
            raise ValidationError(error.fields) from None
        for name, value in changes.items():
            setattr(ruleset, name, value)
        status = 200 if ruleset.pk else 201
        ruleset.save()
        return Response(_describe(ruleset), status)


class CardsSerializer(StrictSerializer):
    cards = serializers.ListField(child=serializers.CharField(), max_length=100)


def _describe(ruleset: Ruleset) -> dict[str, Any]:
    rules = ruleset.rules
    return {
        "slug": ruleset.slug,
        "name": ruleset.name,
        "description": ruleset.description,
        "built_in": ruleset.built_in,
        "public": ruleset.public,
        "rules": rules.to_keys(),
        "cards": rules.pack_size,
        "sets": count_sets(rules),
    }


def _designer(request: Request) -> User:
    user = require_scope(request, Scope.PLAY).user
    Limit.RULE_CHECKS.spend(user.pk)
    return user


def _owned(request: Request, slug: str) -> Ruleset:
    ruleset = get_object_or_404(Ruleset, slug=slug)
    if not ruleset.is_owned_by(_designer(request)):
        raise PermissionDenied("Only its owner can change a ruleset.", "not_owner")
    return ruleset


class RulesetsView(APIView):
    def get(self, request: Request) -> Response:
        paginator, listed = CursorPagination(), Ruleset.objects.listed_for(reader(request))
        page = paginator.paginate_queryset(listed.order_by("id"), request)
        return paginator.get_paginated_response([_describe(ruleset) for ruleset in page])

    def post(self, request: Request) -> Response:
        owner = _designer(request)
        if reason := why_cannot_add(owner):
            raise PermissionDenied(reason)
        return RulesetSerializer(data=request.data).save_as(Ruleset(owner=owner))


class RulesetView(APIView):
    def get(self, request: Request, slug: str) -> Response:
        return Response(_describe(get_object_or_404(Ruleset, slug=slug)))

    def patch(self, request: Request, slug: str) -> Response:
        return RulesetSerializer(data=request.data, partial=True).save_as(_owned(request, slug))

    def delete(self, request: Request, slug: str) -> Response:
        _owned(request, slug).delete()
        return Response(status=204)


class CheckView(APIView):
    # It changes nothing, so it needs neither a scope nor a CSRF token.
    authentication_classes = [BearerAuthentication, HarmlessBrowserAuthentication]
    permission_classes = [MayVisit]

    def post(self, request: Request, slug: str) -> Response:
        rules = get_object_or_404(Ruleset, slug=slug).rules
        serializer = CardsSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        cards = serializer.validated_data["cards"]
        if len(cards) != rules.set_size:
            raise ValidationError({"cards": f"A set has {rules.set_size} cards in this ruleset."})
        try:
            check_cards(rules, cards, field="cards")
        except RulesError as error:
            raise ValidationError(error.fields) from None
        valid = is_set(rules, cards)
        reason = why_a_set(rules, cards) if valid else why_not_a_set(rules, cards)[1]
        return Response({"valid": valid, "properties": patterns(cards), "reason": reason})
