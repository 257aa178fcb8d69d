from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.http import HttpRequest

from accounts.models import Token, User


@admin.register(User)
class UserAdmin(BaseUserAdmin[User]):
    list_display = ["username", "nickname", "is_guest", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "nickname"]
    readonly_fields = ["username", "is_guest", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "nickname", "password", "is_guest"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Accounts come from signing up or `tercet adduser`, which check the name."""
        return False


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """Deleting a token revokes it."""

    list_display = ["name", "user", "scopes", "created_at"]
    readonly_fields = ["name", "user", "scopes"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
