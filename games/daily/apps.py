from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from accounts import signals as accounts
        from games import signals
        from games.daily import attempts, people

        signals.games_ended.connect(attempts.record)
        signals.games_corrected.connect(attempts.correct)
        accounts.guest_became_user.connect(people.hand_over)
        accounts.data_requested.connect(people.files_of)
