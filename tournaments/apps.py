from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts import signals as accounts
        from games import signals as games
        from tournaments import people, results

        games.games_ended.connect(results.record_games)
        accounts.guest_became_user.connect(people.hand_over)
        accounts.data_requested.connect(people.files_of)
        accounts.leaving.connect(people.leave_events)
        accounts.deleting.connect(people.forget)
