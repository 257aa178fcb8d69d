"""Tercet's English is British, so a date begins with its day."""

from django.conf.locale.en_GB.formats import *  # type: ignore[import-untyped]  # noqa: F403
