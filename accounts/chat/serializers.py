import unicodedata
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.chat.models import TEXT_LENGTH, Message, Preset
from config.common.api.routes import StrictSerializer
from config.common.pasted_text import without_invisible


def message_data(message: Message) -> dict[str, Any]:
    """A plain function, since a serializer for each of a large event's sockets would be slow."""
    return {
        "id": message.pk,
        "username": message.author.username,
        "name": message.author.name,
        "text": message.shown_text,
        "preset": message.preset or None,
        "by_watcher": message.by_watcher,
        "at": message.at.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
    }


class MessageSerializer(serializers.Serializer[Message]):
    id = serializers.IntegerField()
    username = serializers.CharField()
    name = serializers.CharField()
    text = serializers.CharField(help_text="For a preset, its words in the caller's language.")
    preset = serializers.ChoiceField(Preset.values, allow_null=True)
    by_watcher = serializers.BooleanField(help_text="Held from the players until the game ends.")
    at = serializers.DateTimeField()

    def to_representation(self, instance: Message) -> dict[str, Any]:
        return message_data(instance)


class NewMessageSerializer(StrictSerializer):
    text = serializers.CharField(max_length=TEXT_LENGTH, required=False)
    preset = serializers.ChoiceField(Preset.values, required=False)

    def validate_text(self, text: str) -> str:
        line = " ".join(without_invisible(text).split())
        if not line or any(unicodedata.category(char) == "Cc" for char in line):
            raise serializers.ValidationError(
                _("Invisible and control characters are not allowed.")
            )
        return line

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if len(attrs) != 1:
            # Translators: Do not translate "text" and "preset".
            raise serializers.ValidationError(_("Send either “text” or “preset”."))
        return attrs
