from django.urls.converters import StringConverter

from games.models import GAME_ID_LENGTH


class GameIdConverter(StringConverter):
    regex = f"[A-Za-z0-9]{{{GAME_ID_LENGTH}}}"
