from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games import signals as games
        from tournaments import receivers, results  # noqa: F401

        games.games_ended.connect(results.record_games)
