from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "accounts.chat"

    def ready(self) -> None:
        from accounts.chat import receivers  # noqa: F401
