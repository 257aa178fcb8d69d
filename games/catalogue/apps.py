from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class CatalogueConfig(AppConfig):
    name = "games.catalogue"

    def ready(self) -> None:
        from games.catalogue import seeds

        # Django sends this signal only for apps that have models.
        post_migrate.connect(seeds.load_after_migrating, sender=apps.get_app_config("games"))
