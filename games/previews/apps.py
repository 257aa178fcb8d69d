from django.apps import AppConfig


class PreviewsConfig(AppConfig):
    name = "games.previews"
