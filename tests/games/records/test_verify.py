import io
import json
import random
import re
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from games.records import files
from games.records.files import Unreadable, records_in
from games.rules.record import ReplayError, replay
from games.rules.verify import verify
from tests.support.playthroughs import STORED
from tests.support.server import tercet
from tests.support.table import BUILT_IN

CUT_SHORT = "This is not JSON, or was cut short."


def stored(slug):
    return json.loads((STORED / f"{slug}.json").read_text())


def first_set(record):
    """The move that completes it."""
    if record["rules"].get("face_down"):
        took = (any(each["type"] == "set" for each in step.events) for step in replay(record))
        return record["moves"][list(took).index(True) - 1]
    if record["rules"]["play"] != "memory":
        return next(m for m in record["moves"] if (m["type"], m["outcome"]) == ("claim", "ok"))
    moves = record["moves"]
    threes = zip(moves, moves[1:], moves[2:], strict=False)
    return next(
        three[2]
        for three in threes
        if {(m["type"], m["outcome"]) for m in three} == {("flip", "ok")}
    )


def change_a_card(record):
    move = first_set(record)
    if "slot" in move:
        move["slot"] = (move["slot"] + 1) % len(record["deck"])
    else:
        move["cards"][0] = next(card for card in record["deck"] if card not in move["cards"])


def add_a_field(record):
    move = first_set(record)
    move.update({"cards": []} if "slot" in move else {"slot": 1})


def drop_a_move(record):
    record["moves"].remove(first_set(record))
    for number, move in enumerate(record["moves"], start=1):
        move["number"] = number


TAMPERINGS = {
    "a card": change_a_card,
    "a card of the deck": lambda record: record["deck"].__setitem__(0, record["deck"][1]),
    "a score": lambda record: record["players"][0].update(score=record["players"][0]["score"] + 1),
    "a rank": lambda record: record["players"][0].update(rank=9),
    "an outcome": lambda record: first_set(record).update(outcome="wrong"),
    "a dropped move": drop_a_move,
    "a gap in the numbers": lambda record: record["moves"].pop(0),
    "a dropped last move": lambda record: record["moves"].pop(),
    "the end": lambda record: record.update(ended_at=record["started_at"]),
    "an early publication": lambda record: record.update(published_at=record["started_at"]),
    "rated house rules": lambda record: record.update(rated=True, house_rules=True),
    "a stray field": add_a_field,
    "half a character": lambda record: first_set(record).update(type="\ud800"),
    "a stranger's move": lambda record: first_set(record).update(seat=77),
}


@pytest.mark.parametrize("slug", BUILT_IN)
def test_a_true_record_verifies_and_each_kind_of_tampering_is_caught(slug):
    verify(stored(slug))
    for name, tamper in TAMPERINGS.items():
        tamper(record := stored(slug))
        with pytest.raises(ReplayError):  # noqa: PT012
            verify(record)
            pytest.fail(f"{name} went unnoticed")


@pytest.mark.parametrize("slug", ["tiny", "chain", "puzzle", "consetration"])
@pytest.mark.long
def test_any_junk_in_a_record_is_a_verdict_and_no_crash(slug):
    generator, refused = random.Random(0), 0
    junk = [
        None,
        -1,
        0,
        3,
        2**40,
        10**30,
        1.5,
        "",
        "join",
        "9999-12-31T23:59:59-10:00",
        [],
        {},
        True,
    ]
    for _ in range(400):
        record = stored(slug)
        part = generator.choice(
            [record, record["rules"], record["players"][-1], generator.choice(record["moves"])]
        )
        part[generator.choice(list(part))] = generator.choice(junk)
        try:
            verify(record)
        except ReplayError:
            refused += 1
    assert refused > 250


def saved_in_every_way():
    one, two = stored("tiny"), stored("puzzle")
    lines = f"{json.dumps(one)}\n{json.dumps(two)}\n"
    yield from (lines.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16"))
    yield lines.replace("\n", "\r\n\r\n").encode()
    yield (lines.encode("utf-8-sig") + b"\n").replace(b"\n{", b"\n\xef\xbb\xbf{")
    yield from (json.dumps([one, two], indent=indent).encode() for indent in (None, 2))
    yield f"[{json.dumps(one)}\n,{json.dumps(two)}\n]".encode()
    yield lines.replace('Z"', 'z"').encode()
    yield (json.dumps(one, indent=2) + "\n" + json.dumps(two, indent=2, sort_keys=True)).encode()


@pytest.mark.parametrize("content", list(saved_in_every_way()), ids=count())
def test_a_file_reads_however_it_was_saved(tmp_path, capsys, content):
    (path := tmp_path / "games").write_bytes(content)
    call_command("verify", path)
    assert capsys.readouterr().out == "2 records checked: all true.\n"


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"null", b"\x89PNG\0", b"[" * 100_000, b'{"code": "not_found"}'],
    ids=count(),
)
def test_what_holds_no_record_is_not_true(tmp_path, content):
    (path := tmp_path / "games").write_bytes(content)
    with pytest.raises(CommandError):
        call_command("verify", path)


@pytest.mark.processes
def test_the_command_needs_no_database_shows_progress_and_names_game_and_move(tmp_path):
    false = stored("classic") | {"id": "badgame1"}
    (move := first_set(false)).update(outcome="wrong")
    lines = [json.dumps(stored("tiny"))] * 1000 + [json.dumps(false), json.dumps(false)[:99]]
    (path := tmp_path / "games.ndjson").write_text("\n".join(lines))
    done = tercet(tmp_path, "verify", path, DATABASE_URL="postgres://127.0.0.1:1/none")
    first, second = done.stdout.splitlines()
    assert first.startswith(f"Line 1001, game “badgame1”, move {move['number']}: Its outcome is")
    assert second.startswith("Line 1002: This is not JSON")
    assert (done.returncode, "1,000 checked so far" in done.stderr) == (1, True)


def test_a_damaged_first_line_hides_no_later_fault(tmp_path, capsys):
    false = stored("classic")
    (move := first_set(false))["cards"][0] = "9999"
    (path := tmp_path / "games").write_text(f"{json.dumps(false)[:9]}\n{json.dumps(false)}")
    with pytest.raises(CommandError, match="2 of 2"):
        call_command("verify", path)
    assert re.search(
        rf"move {move['number']}: It is malformed: .*cards\[0]", capsys.readouterr().out
    )


def read(content):
    return list(records_in(io.BufferedReader(io.BytesIO(content.encode()))))


@pytest.fixture
def short_records(monkeypatch):
    monkeypatch.setattr(files, "LONGEST_LINE", 40)
    monkeypatch.setattr(files, "_PIECE", 7)


@pytest.mark.usefixtures("short_records")
@pytest.mark.parametrize(("indent", "lines"), [(None, [1] * 50), (2, range(2, 152, 3))])
def test_a_list_is_read_in_pieces_and_each_record_has_its_own_line(indent, lines):
    records = [{"id": f"😀 ],[ {number}"} for number in range(50)]
    content = json.dumps(records, indent=indent, ensure_ascii=False)
    assert read(content) == list(zip(lines, records, strict=True))
    *whole, (line, fault) = read(content[:-1])
    assert (len(whole), line, fault.reason) == (50, lines[-1] + (indent or 0), CUT_SHORT)


@pytest.mark.usefixtures("short_records")
@pytest.mark.parametrize("length", [41, 82, 500])
def test_a_record_that_is_too_long_is_one_fault_and_later_lines_keep_their_numbers(length):
    fits, too_long = ('{"id": 2'.ljust(each - 1) + "}" for each in (40, length))
    fault = Unreadable("A record may have 20 MB at most.")
    assert read(f"{fits}\n{too_long}\n{fits}") == [(1, {"id": 2}), (2, fault), (3, {"id": 2})]
    assert read(f"[{fits},\n{too_long}]") == [(1, {"id": 2}), (2, fault)]


@pytest.mark.usefixtures("short_records")
def test_damage_early_in_a_long_list_is_named_by_its_line():
    assert read('[{},\n{\n"id" 1},' + "{},\n" * 99 + "{}]") == [(1, {}), (3, Unreadable(CUT_SHORT))]
