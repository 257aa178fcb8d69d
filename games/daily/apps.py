from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games import signals
        from games.daily import attempts, receivers  # noqa: F401

        signals.games_ended.connect(attempts.record)
        signals.games_corrected.connect(attempts.correct)
