from django.apps import AppConfig
from django.urls import register_converter


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import converters

        register_converter(converters.GameIdConverter, "game")
        register_converter(converters.IdConverter, "id")
