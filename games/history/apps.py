from django.apps import AppConfig
from django.db.models.signals import pre_save


class HistoryConfig(AppConfig):
    name = "games.history"

    def ready(self) -> None:
        from games.history import bests, receivers  # noqa: F401
        from games.models import Ruleset

        pre_save.connect(bests.reset_if_rules_change, Ruleset)
