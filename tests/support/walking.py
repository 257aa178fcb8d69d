"""Visits every address of the site, pages, REST routes and sockets, and returns what it is told."""

import io
import re
import zipfile
from itertools import product

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from config.routing import sockets


def routes(patterns, prefix=""):
    """Each route as one regular expression."""
    for each in patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, regex)
        else:
            yield regex


def addresses(patterns, values):
    """Each route with every mix of the values that fit it. Fails if it cannot fill one in."""
    found = []
    for regex in routes(patterns):
        template, names = normalize(regex)[0]
        unknown = [name for name in names if name not in values]
        assert not unknown, f"Give {unknown} of {template} values in tests/support/school.py."
        mixes = product(*(values[name] for name in names))
        paths = [template % dict(zip(names, mix, strict=True)) for mix in mixes]
        fitting = [f"/{path}" for path in paths if re.match(regex, path)]
        assert fitting, f"No value in tests/support/school.py fits {template}."
        found += fitting
    return list(dict.fromkeys(found))


def site_addresses(values):
    return addresses(get_resolver().url_patterns, values)


def addresses_with(parameters, values):
    """An address for each route that has one of these parameters. One without a value gets 1."""
    shapes = (normalize(regex)[0] for regex in routes(get_resolver().url_patterns))
    return [
        "/" + template % {name: values.get(name, 1) for name in names}
        for template, names in shapes
        if parameters & set(names)
    ]


def socket_addresses(values):
    return addresses(sockets.routes, values)


def body_of(response):
    content = b"".join(response) if response.streaming else response.content
    if response.get("Content-Type") == "application/zip":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    return content.decode(errors="replace")


def listen(client, address):
    """The status of a socket's handshake, and what it sends at first."""
    path, _, query = address.partition("?")
    cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    headers = {"cookie": cookies, "host": "testserver", "origin": "http://testserver"}
    scope = {
        "type": "websocket",
        "path": path,
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }

    async def talk():
        socket = ApplicationCommunicator(sockets, scope)
        await socket.send_input({"type": "websocket.connect"})
        answer = await socket.receive_output(20)
        if "status" in answer:
            heard = [(await socket.receive_output(20))["body"].decode()]
        else:
            await socket.send_input({"type": "websocket.receive", "text": '{"type": "ping"}'})
            heard = []
            # The lobby speaks in its own time. Any other socket has said all before its pong.
            awaited = ['"pong"', '"lobby-lists"' if "page=lobby" in query else ""]
            while not (heard and all(each in "".join(heard) for each in awaited)):
                heard.append((await socket.receive_output(20))["text"])
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(20)
        return answer.get("status", 101), "\n".join(heard)

    return async_to_sync(talk)()
