from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class NameOrEmailBackend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        user = User.objects.by_id(user_id)
        return user if user and self.user_can_authenticate(user) else None

    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        """Match a name in any letter case. On SQLite, allauth does so only for ASCII letters."""
        found = User.objects.named(username).first()
        user: User | None = self._check_password(found, password)
        return user
