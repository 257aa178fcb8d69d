"""Tells English from text in another script."""

import re

# The attributes whose values people read or hear.
READ_ALOUD = {"alt", "aria-label", "aria-description", "label", "placeholder", "title"}
# Names that are the same in every language. Chinese has no word but "Cookie" for a cookie.
NAMES = set(
    "API Chrome Cookie CSV Docker Edge Firefox Google iOS IP JavaScript JSON MB NDJSON QR Safari "
    "SET Tercet TOML URL UTC WSL xlsx ZIP".split()
)


def english_in(text):
    return [word for word in re.findall(r"[A-Za-z]{2,}", text) if word not in NAMES]
