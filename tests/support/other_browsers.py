"""Debian's Firefox and WebKit, through WebDriver, since Playwright drives only its own builds."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.services import find_program, free_port, is_listening, wait_until

WIDTH, HEIGHT = 390, 700

_CENTRE = """selector => {
    const target = document.querySelector(selector);
    if (!target?.checkVisibility()) return null;
    target.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
}"""


class Driven:
    def find(self, selector):
        """Waits until it is on show and has stopped moving, and returns its centre."""

        def still_centre():
            first = self.run(_CENTRE, selector)
            time.sleep(0.1)
            return first == self.run(_CENTRE, selector) and first

        return wait_until(still_centre, seconds=40)

    def tap(self, selector):
        x, y = self.find(selector)
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.perform([finger | {"actions": steps}])


class Firefox(Driven):
    """It speaks WebDriver BiDi by itself."""

    POINTER = "touch"

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, function, argument=None):
        script = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        target = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._ask("input.performActions", context=self._tab, actions=actions)


class WebKit(Driven):
    # WebKitGTK's driver takes a finger's actions, but gives the page a mouse's events.
    POINTER = "mouse"

    def __init__(self, http):
        self._http, self._path = http, "/session"
        self._path += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=WIDTH, height=HEIGHT)

    def _ask(self, path, **body):
        response = self._http.post(self._path + path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def run(self, function, argument=None):
        return self._ask(
            "/execute/sync", script=f"return ({function})(...arguments)", args=[argument]
        )

    def perform(self, actions):
        self._ask("/actions", actions=actions)

    def quit(self):
        self._http.delete(self._path)


@contextmanager
def _running(command, folder, **env):
    env = os.environ | {"HOME": str(folder)} | env
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    program, port = find_program("firefox-esr", "firefox", package="firefox-esr"), free_port()
    # A desktop's Firefox has touch events only if it finds a touch screen.
    (folder / "user.js").write_text('user_pref("dom.w3c_touch_events.enabled", 1);')
    command = [program, "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    with _running(command, folder):
        wait_until(lambda: is_listening(port), seconds=90)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(folder):
    driver, port = find_program("WebKitWebDriver", package="webkit2gtk-driver"), free_port()
    # It cannot run without a screen. Xvfb imitates one, and prints its number.
    with _running([find_program("Xvfb", package="xvfb"), "-displayfd", "1"], folder) as screen:
        display = f":{screen.stdout.readline().strip()}"
        with (
            _running([driver, f"--port={port}"], folder, DISPLAY=display),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90) as http,
        ):
            wait_until(lambda: is_listening(port))
            browser = WebKit(http)
            try:
                yield browser
            finally:
                browser.quit()
