from django.conf import settings
from django.db import transaction
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import require_scope
from accounts.callers import GUEST_SCOPES
from accounts.guests import create_guest
from accounts.models import Scope, Token, User


class UserSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "name", "is_guest"]


class GuestsView(APIView):
    authentication_classes = []
    permission_classes = []

    def post(self, request: Request) -> Response:
        if not settings.GUESTS_WELCOME:
            raise PermissionDenied("This site is closed to guests.", "guests_closed")
        with transaction.atomic():
            guest = create_guest(request.META.get("REMOTE_ADDR"))
            token = Token.issue(guest, "guest", GUEST_SCOPES)
        return Response({**UserSerializer(guest).data, "token": token}, 201)


class MeView(APIView):
    def get(self, request: Request) -> Response:
        return Response(UserSerializer(require_scope(request, Scope.READ).user).data)
