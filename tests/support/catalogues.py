"""What can be wrong with a translation, short of its meaning."""

import re
from collections import Counter

PLACEHOLDER = re.compile(r"%\(\w+\)[sdr]|%[sd]|\{\w*\}")
TAG = re.compile(r"<[^<>]+>")
COUNT = re.compile(r"%\((count|counter|min_length|limit_value)\)[sd]")


def key_of(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def forms_of(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def plural_count(catalogue):
    return int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])


def faults_of(entry, plurals):
    forms, english = forms_of(entry), entry.msgid_plural or entry.msgid
    if entry.fuzzy:
        yield "is fuzzy"
    if not all(forms):
        yield "is missing"
        return
    if entry.msgid_plural and len(forms) != plurals:
        yield f"needs {plurals} forms"
    for number, text in enumerate(forms, 1):
        wanted, found = (set(PLACEHOLDER.findall(each)) for each in (english, text))
        if number < len(forms):
            # A form for exactly one or two may say so in a word.
            wanted -= {each for each in wanted - found if COUNT.fullmatch(each)}
        if wanted != found:
            yield f"differs in the placeholders {sorted(wanted ^ found)}"
        if Counter(TAG.findall(text)) != Counter(TAG.findall(english)):
            yield "differs in its HTML tags"
        # Templates trust a translation as they do their own text.
        if _risky(text) - _risky(english):
            yield f"has the signs {sorted(_risky(text) - _risky(english))}"


def _risky(text):
    bare = PLACEHOLDER.sub("", TAG.sub("", text).replace("%%", ""))
    return set(re.findall(r"""["'<>%]""", bare))
