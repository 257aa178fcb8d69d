from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "accounts.social"

    def ready(self) -> None:
        from accounts.social import receivers  # noqa: F401
