from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import automation
from accounts.api.authentication import require_scope
from accounts.callers import GUEST_SCOPES
from accounts.guests import create_guest
from accounts.models import Scope, Token, User
from config.common.api.errors import ApiError
from config.common.api.routes import Route, StrictSerializer


class UserSerializer(serializers.ModelSerializer[User]):
    username = serializers.CharField()
    automated = serializers.BooleanField(source="is_automated")

    class Meta:
        model = User
        fields = ["id", "username", "name", "is_guest", "automated"]


class GuestSerializer(UserSerializer):
    token = serializers.CharField(help_text="With the scopes `read` and `play`.")

    class Meta(UserSerializer.Meta):
        fields = [*UserSerializer.Meta.fields, "token"]


class GuestsView(Route):
    """Become a guest, and get a token."""

    authentication_classes = []
    permission_classes = []

    @extend_schema(request=None, responses={201: GuestSerializer})
    def post(self, request: Request) -> Response:
        if not settings.GUESTS_WELCOME:
            raise PermissionDenied(_("This site is closed to guests."), "guests_closed")
        with transaction.atomic():
            guest = create_guest(request.META.get("REMOTE_ADDR"))
            token = Token.issue(guest, "guest", GUEST_SCOPES)
        return Response({**UserSerializer(guest).data, "token": token}, 201)


class MeView(Route):
    """Whose token this is."""

    serializer_class = UserSerializer
    open_methods = ()

    def get(self, request: Request) -> Response:
        return self.answer(require_scope(request, Scope.READ).user)


class AutomateView(Route):
    """Turn an account with no rated game into a program's, for good. It takes no body."""

    serializer_class = UserSerializer

    @extend_schema(request=None)
    def post(self, request: Request) -> Response:
        user = require_scope(request, Scope.PLAY).user
        self.read_body(StrictSerializer)
        try:
            automation.automate(user)
        except automation.AutomationError as error:
            raise ApiError(error.status, error.code, str(error)) from None
        return self.answer(user)
