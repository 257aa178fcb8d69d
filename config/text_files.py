import codecs
import re


def decode(data: bytes) -> str | None:
    """UTF-8, UTF-16 or Windows-1252, with any line ends. None if it is no text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2] and data[:2] != b"\0\0":
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return None if "\0" in text else re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
