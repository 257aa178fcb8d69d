from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "tournaments.clubs"

    def ready(self) -> None:
        from tournaments.clubs import receivers  # noqa: F401
