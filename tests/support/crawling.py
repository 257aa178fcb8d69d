"""Follows a site's links in process, and reads its pages."""

from collections import Counter, deque
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

from tests.support.wording import READ_ALOUD

NOT_FOLLOWED = ("/admin/", "/api/", "/static/", "/accounts/logout/", "/accounts/data/")

IN_A_PREVIEW = {"description", "og:description", "og:title"}


class Page(HTMLParser):
    """`texts` is what people read or hear, and `values` every other attribute."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.values, self.links, self._skipping = [], [], [], None
        # It marks where an address may wrap, and must not cut the address into words.
        self.feed(html.replace("<wbr>", ""))

    def handle_starttag(self, tag, attrs):
        found = dict(attrs)
        if tag == "meta" and found.get("property", found.get("name")) in IN_A_PREVIEW:
            self.texts.append(found["content"])
            return
        self.texts += [value or "" for name, value in attrs if name in READ_ALOUD]
        self.values += [(tag, name, value) for name, value in attrs if name not in READ_ALOUD]
        if tag == "a" and "href" in found:
            self.links.append(found["href"])
        # The language menu names each language in its own words.
        is_foreign = tag != "html" and ("lang" in found or found.get("translate") == "no")
        if not self._skipping and (tag in ("code", "kbd", "pre", "script") or is_foreign):
            self._skipping = tag

    def handle_endtag(self, tag):
        if tag == self._skipping:
            self._skipping = None

    def handle_data(self, data):
        if not self._skipping:
            self.texts.append(data)


def fetch(client, address, language):
    # A guest's made-up name would stay in the language of their first visit.
    client.cookies.pop("guest_name", None)
    return client.get(address, follow=True, headers={"accept-language": language})


def page_of(response, language):
    assert response["Content-Language"] == language
    return Page(response.text)


def read(client, address, language):
    return page_of(fetch(client, address, language), language)


def crawl(client, starts, language, most_of_a_kind=2):
    """By address, the pages that can be reached, with a few of each kind."""
    waiting, seen, kinds, pages = deque(starts), set(starts), Counter(), {}
    while waiting:
        response = fetch(client, address := waiting.popleft(), language)
        if not response["Content-Type"].startswith("text/html"):
            continue
        assert response.status_code == 200, address
        pages[address] = page_of(response, language)
        for link in pages[address].links:
            target = urljoin(response.request["PATH_INFO"], link).partition("#")[0]
            parts = urlsplit(target)
            if parts.netloc or target in seen or parts.path.startswith(NOT_FOLLOWED):
                continue
            seen.add(target)
            match = resolve(parts.path)
            kind = match.route, match.kwargs.get("event_id")
            kinds[kind] += 1
            if kinds[kind] <= most_of_a_kind:
                waiting.append(target)
    return pages
