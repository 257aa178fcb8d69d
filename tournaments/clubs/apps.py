from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "tournaments.clubs"

    def ready(self) -> None:
        from tournaments.clubs import receivers  # noqa: F401
        from tournaments.clubs.lessons import receivers as lesson_receivers  # noqa: F401
        from tournaments.clubs.progress import receivers as progress_receivers  # noqa: F401
