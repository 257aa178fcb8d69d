"""A person's choices as parameters of an address, which pages and the API share."""

import codecs
from collections.abc import Mapping
from typing import Any

from charset_normalizer.constant import IANA_SUPPORTED
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from rest_framework import serializers

from config.common.api.routes import StrictSerializer
from tournaments.roster.sheets import MOST_COLUMNS, MOST_ROWS, Choices


class ChoicesQuery(StrictSerializer):
    column = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MOST_COLUMNS),
        max_length=MOST_COLUMNS,
        required=False,
        help_text="The column with the names, from 1. Repeat it to join columns in that order.",
    )
    from_row = serializers.IntegerField(
        min_value=1, required=False, help_text="The first row with a name, from 1."
    )
    encoding = serializers.CharField(
        max_length=40,
        required=False,
        help_text="Such as `cp1251`, for a file that is not Unicode. The default is `cp1252`.",
    )
    sheet = serializers.IntegerField(
        min_value=1, required=False, help_text="A workbook's sheet, from 1."
    )
    keep = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        max_length=MOST_ROWS,
        required=False,
        help_text="A row to take, though it was left out or is a duplicate. It can be repeated.",
    )

    def validate_encoding(self, typed: str) -> str:
        known = {codecs.lookup(name).name: name for name in IANA_SUPPORTED}
        try:
            return known[codecs.lookup(typed).name]
        except LookupError:
            raise serializers.ValidationError(
                _("This encoding is unknown. Give one such as cp1251.")
            ) from None

    @property
    def choices(self) -> Choices:
        given: Mapping[str, Any] = self.validated_data
        return Choices(
            given.get("column", ()),
            given.get("from_row"),
            given.get("encoding"),
            given.get("sheet"),
            given.get("keep", ()),
        )


def query_for(choices: Choices) -> str:
    given = choices._asdict()
    given["column"] = given.pop("columns")
    return "?" + urlencode({name: value for name, value in given.items() if value}, doseq=True)
