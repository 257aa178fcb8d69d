from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "games.learn"

    def ready(self) -> None:
        from accounts import signals
        from games.learn import drills

        signals.guest_became_user.connect(drills.hand_over)
        signals.data_requested.connect(drills.files_of)
