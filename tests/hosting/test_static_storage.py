import pytest
from django.urls import reverse
from django.utils.cache import get_max_age

from config.hosting.static_storage import Storage, without_comments


def test_scripts_lose_their_comments_and_keep_their_lines():
    script = (
        '// About\n/**\n * @param {string} a\n */\nf(/** @type {T} */ (a), "ws://host");\n  // End'
    )
    assert without_comments(script) == '\n\n\n\nf( (a), "ws://host");\n'


def test_collecting_by_links_leaves_the_source_as_it_is(tmp_path):
    source, collected = tmp_path / "source.js", tmp_path / "static" / "js" / "table.js"
    source.write_text("// Why.\n  f();")
    collected.parent.mkdir(parents=True)
    collected.symlink_to(source)
    list(Storage(tmp_path / "static").post_process({}))
    assert (source.read_text(), collected.read_text()) == ("// Why.\n  f();", "\nf();")


@pytest.mark.parametrize("seconds", [0, 365 * 24 * 3600])
def test_translations_are_cached_as_long_as_their_scripts(db, client, settings, seconds):
    settings.SERVESTATIC_MAX_AGE = seconds
    answer = client.get(reverse("strings", args=["de", "lobby.js"]))
    assert (answer.status_code, get_max_age(answer)) == (200, seconds)
