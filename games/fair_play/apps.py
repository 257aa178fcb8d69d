from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "games.fair_play"

    def ready(self) -> None:
        from games.fair_play import receivers  # noqa: F401
