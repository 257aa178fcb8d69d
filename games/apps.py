from functools import partial

from django.apps import AppConfig
from django.urls import register_converter
from django.utils import formats, translation

from games.sentences import language


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import converters

        register_converter(converters.GameIdConverter, "game")
        register_converter(converters.IdConverter, "id")
        language.install(
            language.Language(
                translation.gettext,
                translation.ngettext,
                translation.pgettext,
                translation.npgettext,
                partial(formats.number_format, force_grouping=True),
            )
        )
