import pytest

from config.common.text_files import decode


@pytest.mark.parametrize("text", ["Zoë\nBo", "Bo ✅\nCy ✅", "A\u200eda\n\u202aBo\u202c"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_short_unicode_is_read_in_each_form(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_other_text_is_western_european():
    assert decode("Zoë O’Neil\rBo\x1a".encode("cp1252")) == "Zoë O’Neil\nBo"


def test_a_picture_is_no_text():
    assert decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") is None
