from django.apps import AppConfig
from django.db.models.signals import pre_save


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games import signals
        from games.history import bests, receivers, results  # noqa: F401
        from games.models import Ruleset

        signals.games_ended.connect(results.record)
        signals.games_corrected.connect(results.correct)
        pre_save.connect(bests.reset_if_rules_change, Ruleset)
