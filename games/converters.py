from django.urls.converters import IntConverter, StringConverter

from games.models import GAME_ID_LENGTH


class GameIdConverter(StringConverter):
    regex = f"[A-Za-z0-9]{{{GAME_ID_LENGTH}}}"


class IdConverter(IntConverter):
    """A number that no database chokes on."""

    regex = "[0-9]{1,15}"
