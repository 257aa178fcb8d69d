"""Commands write English on a site in any language, so that no line is half translated."""

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from config.hosting.management.commands import adduser


def output_in(language, capsys, *arguments):
    with translation.override(language), pytest.raises(CommandError) as raised:
        call_command(*arguments)
    return capsys.readouterr().out + str(raised.value)


def test_verify_gives_its_reasons_in_english(tmp_path, capsys):
    file = tmp_path / "record.json"
    file.write_text('{"format": 1}')
    assert output_in("de", capsys, "verify", file) == output_in("en", capsys, "verify", file)


def test_adduser_refuses_a_name_in_english(db, capsys, monkeypatch):
    monkeypatch.setattr(adduser, "prepare_database", lambda: None)
    assert output_in("de", capsys, "adduser", "!") == output_in("en", capsys, "adduser", "!")
