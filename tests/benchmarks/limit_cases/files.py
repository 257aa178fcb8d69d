"""Limits on the size of input: requests, frames, rosters, workbooks, rulesets and records."""

import io
import json
import operator
import os
import socket
import time
from contextlib import suppress
from functools import cache, partial
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
from django.conf import settings
from openpyxl import Workbook
from websockets.exceptions import ConnectionClosed

from tests.benchmarks.limit_cases.bulk import names
from tests.benchmarks.limit_cases.trying import Amount, Answer, Cost, Value, peak_mb_of
from tests.support.server import TERCET

KB, MB = 2**10, 2**20
ROSTER, DESK = "tournaments/{event}/roster/", "/tournaments/{event}/desk/roster/"
MARK = '<c s="0" t="n"><v>17.3333333333333333333333333</v></c>'
GAME = b'{"ruleset": "classic"}'


def nested(scene, levels):
    """A ping is the one message that may have fields of any kind."""
    return frame(scene, '{"type": "ping", "x": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}")


def frame(scene, text):
    def send(opened):
        try:
            opened.write(text)
            answer = opened.next("pong", "error")
        except ConnectionClosed as closed:
            return Answer(False, str(closed))
        return Answer(answer["type"] == "pong", json.dumps(answer))

    return partial(send, scene.socket)


def ping(scene, size):
    return frame(scene, '{"type": "ping"}'.ljust(size))


def head_of(scene, size):
    def send():
        start = b"GET /robots.txt HTTP/1.1\r\nHost: localhost\r\nX-Note: "
        with socket.create_connection((url.host, url.port), timeout=30) as connection:
            # The server hangs up as soon as it has refused.
            with suppress(ConnectionError):
                connection.sendall(start.ljust(size - 4, b"x") + b"\r\n\r\n")
            answer = connection.recv(KB).decode()
        return Answer(answer.startswith("HTTP/1.1 200"), answer)

    url = scene.http.base_url
    return send


def form_of(scene, size):
    body = b"ruleset=classic&company=friends&x=".ljust(size, b"x")
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    return scene.request("POST", "/games/", kind, content=body)


def gradebook(size):
    """Rows of 520 bytes, with empty lines to make up the size. Past 1 MB they repeat."""
    rows = (f"{name},{'17,' * 199}"[:519] for name in names(min(size // 520 - 1, 2048)))
    return "\n".join(["name,marks", *rows]).encode().ljust(size, b"\n")


def workbook(rows_xml="", sheets=1, unpacked=0):
    """Each sheet has a header and a name. The first also has `rows_xml`."""
    book, plain, packed = Workbook(), io.BytesIO(), io.BytesIO()
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        sheet.append(["name"])
        sheet.append(["Ada King"])
    book.save(plain)
    with ZipFile(plain) as source, ZipFile(packed, "w", ZIP_DEFLATED) as target:
        parts = {name: source.read(name) for name in source.namelist()}
        room = unpacked - len(rows_xml) - sum(map(len, parts.values()))
        more = rows_xml.encode() + b" " * room + b"</sheetData>"
        first = "xl/worksheets/sheet1.xml"
        for name, part in (parts | {first: parts[first].replace(b"</sheetData>", more)}).items():
            target.writestr(name, part)
    return packed.getvalue()


def name_cell(name):
    return f'<c t="inlineStr"><is><t>{name}</t></is></c>'


def marks(pupils, columns, unpacked=0):
    rows = (f"<row>{name_cell(name)}{MARK * columns}</row>" for name in names(pupils))
    return workbook("".join(rows), unpacked=unpacked)


def marks_of_size(size):
    return marks(min(size - 30 * KB, 20 * MB) // (len(MARK) * 199 + 70), 199, size)


def name_in_row(number):
    """Below rows that are formatted, but empty."""
    empty = ('<row><c s="0"/><c s="0"/></row>' * (number - 3))[: 31 * 600_000]
    return workbook(f'{empty}<row r="{number}">{name_cell("Bo Lind")}</row>')


def roster(make):
    return lambda scene, amount: scene.request("POST", ROSTER, content=make(amount))


def upload(address, make):
    return lambda scene, amount: scene.form(address, {"file": ("file", make(amount))})


def name_list(count):
    return "\n".join(names(count)).encode()


def record_of(scene):
    assert scene.command("start")().is_success
    assert scene.command("resign")().is_success
    return scene.get("games/{game}/record/")().content


def verifying(pieces):
    def prepare(scene, size):
        path = Path(settings.DATA_DIR, "records.json")
        with path.open("wb") as file:
            file.writelines(pieces(record_of(scene), size))
        idle = _start_up(scene.bench.cap_mb)

        def send():
            answer = _verify(path, scene.bench.cap_mb)
            beyond = Cost(*map(operator.sub, answer.cost, idle))
            return answer._replace(cost=beyond._replace(peak_mb=answer.cost.peak_mb))

        return send

    return prepare


@cache
def _start_up(cap_mb):
    return _verify(os.devnull, cap_mb).cost


def _verify(path, cap_mb):
    start, peak_mb = time.perf_counter(), 0
    with TemporaryFile("w+") as output:
        process = psutil.Popen([TERCET, "verify", path], stdout=output, stderr=output)
        process.rlimit(psutil.RLIMIT_DATA, (cap_mb * MB,) * 2)
        while process.poll() is None:
            peak_mb, used = max(peak_mb, peak_mb_of(process.pid)), sum(process.cpu_times()[:2])
            time.sleep(0.01)
        output.seek(0)
        cost = Cost(time.perf_counter() - start, used, peak_mb, peak_mb)
        return Answer(process.returncode == 0, output.read(), cost)


def as_list(record, size):
    return [b"[\n", *repeat(record + b",\n", size // len(record)), record, b"]"]


def as_lines(record, size):
    return [record, b"\n", record[:-1].ljust(size - 1), b"}\n", record]


FAR = 200 * MB
CASES = [
    Amount(
        "a REST body", 64 * KB, lambda s, n: s.post("games/", GAME.ljust(n)), says="64 KB", far=FAR
    ),
    Amount("a request's head", 64 * KB, head_of, says="64 KB", far=20 * MB, stores=False),
    Value("levels of JSON", 10, nested, far=4000, stores=False),
    Amount("a frame", 8 * KB, ping, says="8 KB", far=MB, stores=False),
    Amount("a form", 2 * MB, form_of, says="2 MB", far=FAR),
    Amount(
        "a form's fields",
        4200,
        lambda s, n: s.form("/games/", ruleset="classic", company="friends", x=[1] * (n - 2)),
        far=200_000,
    ),
    Amount("a roster's bytes", MB, roster(gradebook), says="1 MB at most", far=FAR),
    Amount(
        "a roster's bytes, previewed",
        MB,
        upload(DESK, gradebook),
        says="1 MB at most|2 MB with its file",
        far=FAR,
        stores=False,
    ),
    Amount("a roster's names", 2048, roster(name_list), far=50_000),
    Amount("a workbook, unpacked", 20 * MB, roster(marks_of_size), says="20 MB", far=FAR),
    Amount("a workbook's names", 2048, roster(lambda n: marks(n - 1, 10)), far=19_000),
    Amount("a workbook's sheets", 100, roster(lambda n: workbook(sheets=n)), far=1500),
    Amount("a workbook's rows", 20_000, roster(name_in_row), far=600_000),
    Amount(
        "a ruleset's file",
        16 * KB,
        upload("/designer/upload/", lambda n: b"table = 9".ljust(n, b"\n")),
        says="16 KB at most",
        far=MB,
        stores=False,
    ),
    Amount(
        "accounts for a group",
        200,
        lambda s, n: s.as_staff().form("/accounts/bulk/", names="\n".join(names(n, s.me.pk))),
        says="200 names at most",
        far=50_000,
    ),
    Amount("a list to verify", 4 * MB, verifying(as_list), stores=False, is_limited=False),
    Amount("a record to verify", 20 * MB, verifying(as_lines), says="20 MB", far=FAR, stores=False),
]
