from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"

    def ready(self) -> None:
        from games import signals
        from games.ratings import ledger, receivers  # noqa: F401

        signals.games_ended.connect(ledger.rate_ended)
        signals.games_corrected.connect(ledger.rate_corrected)
