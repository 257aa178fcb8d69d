from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "games.learn"

    def ready(self) -> None:
        from games.learn import receivers  # noqa: F401
