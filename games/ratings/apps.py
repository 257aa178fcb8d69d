from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "games.ratings"

    def ready(self) -> None:
        from accounts import signals as accounts
        from games import signals
        from games.ratings import ledger, people

        signals.games_ended.connect(ledger.rate_ended)
        signals.games_corrected.connect(ledger.rate_corrected)
        accounts.data_requested.connect(people.files_of)
        accounts.deleting.connect(people.forget)
