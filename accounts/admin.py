from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as BaseUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import bans, privacy
from accounts.bulk import link_slips, may_reset
from accounts.data import delete_account
from accounts.models import Token, User
from accounts.resets import finish_reset
from accounts.visitors import Visitor


@admin.register(User)
class UserAdmin(BaseUserAdmin[User]):
    list_display = [
        "username",
        "nickname",
        "is_guest",
        "is_staff",
        "is_active",
        "date_joined",
        "is_automated",
    ]
    list_filter = ["is_guest", "is_automated", "is_staff", "is_active"]
    search_fields = ["username", "nickname", "email"]
    readonly_fields = [
        "name",
        "email",
        "is_guest",
        "is_automated",
        "is_active",
        "last_login",
        "date_joined",
    ]
    fieldsets = [
        (None, {"fields": ["name", "email", "password", "is_guest", "is_automated"]}),
        (
            gettext_lazy("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups"]},
        ),
        (
            pgettext_lazy("of joining and the last login", "Dates"),
            {"fields": ["last_login", "date_joined"]},
        ),
    ]
    actions = ["ban", "lift_ban", "print_links", "delete_accounts"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users = super().get_queryset(request).filter(privacy.seen_by(None), is_deleted=False)
        if Visitor.of(request).as_player().is_superuser:
            return users
        return users.filter(is_staff=False, is_superuser=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """Only a superuser can change anybody's rights."""
        rights = ["is_staff", "is_superuser", "groups"]
        is_superuser = Visitor.of(request).as_player().is_superuser
        return [*self.readonly_fields, *([] if is_superuser else rights)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Accounts come from signing up, the bulk page or `adduser`, which check the name."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Django's own deletion would leave other people's ratings without their history."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return super().has_delete_permission(request)

    def user_change_password(
        self,
        request: HttpRequest,
        id: str,  # noqa: A002 (Django passes it by name)
        form_url: str = "",
    ) -> HttpResponse:
        response = super().user_change_password(request, id, form_url)
        # Django redirects once the password is saved.
        if isinstance(response, HttpResponseRedirect):
            finish_reset(request, User.objects.get(pk=id))
            self.message_user(request, _("The account’s API tokens are revoked."))
        return response

    @admin.action(description=pgettext_lazy("verb", "Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, self._others(request, users), active=False)

    @admin.action(description=gettext_lazy("Lift the ban"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_active(request, users, active=True)

    @admin.action(
        description=gettext_lazy("Print links that set a password"), permissions=["change"]
    )
    def print_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        staff = Visitor.of(request).as_player()
        return link_slips(request, [one for one in users if may_reset(staff, one)], are_new=False)

    @admin.action(description=gettext_lazy("Delete for good"), permissions=["erase"])
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        chosen = list(self._others(request, users))
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {"users": chosen}
            return render(request, "admin/delete_accounts.html", context)
        for user in chosen:
            delete_account(user)
        # Translators: So many accounts.
        self.message_user(request, _("Deleted: %(count)s.") % {"count": len(chosen)})
        return None

    def _others(self, request: HttpRequest, users: QuerySet[User]) -> QuerySet[User]:
        own = Visitor.of(request).as_player().pk
        if users.filter(pk=own).exists():
            self.message_user(request, _("Your own account was left alone."), messages.WARNING)
        return users.exclude(pk=own)

    def _set_active(self, request: HttpRequest, users: QuerySet[User], *, active: bool) -> None:
        changed = list(users.exclude(is_active=active))
        for user in changed:
            self.log_change(request, user, "Let back in." if active else "Banned.")
            if active:
                user.is_active = True
                user.save(update_fields=["is_active"])
            else:
                bans.ban(user)
        # Translators: So many accounts.
        let_in = _("Let back in: %(count)s.")
        # Translators: So many accounts.
        banned = _("Banned: %(count)s.")
        self.message_user(request, (let_in if active else banned) % {"count": len(changed)})


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """Deleting a token revokes it."""

    list_display = ["name", "user", "scopes", "created_at", "expires_at", "last_used_at"]
    readonly_fields = ["name", "user", "scopes", "expires_at"]
    search_fields = ["user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Token]:
        return super().get_queryset(request).filter(privacy.seen_by(None, "user__classroom"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
