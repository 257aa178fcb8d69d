from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.urls import register_converter


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import signals
        from games import converters, people, seeds
        from games.live import revocation

        register_converter(converters.GameIdConverter, "game")
        register_converter(converters.IdConverter, "id")
        post_migrate.connect(seeds.load_after_migrating, sender=self)
        signals.renamed.connect(people.refresh_games_of)
        signals.guest_became_user.connect(people.hand_over_seats)
        signals.access_changed.connect(revocation.announce)
        signals.data_requested.connect(people.files_of)
        signals.leaving.connect(people.leave_games)
        signals.deleting.connect(people.forget)
