import io
import zipfile

import openpyxl
import pytest

from tournaments.errors import EventError
from tournaments.roster import read_roster

NAMES = ["Zoë O'Neil", "José van Dam", "Ann Müller"]
COLUMNS = (
    "Class{0}First name{0}LAST_NAME{0}Note\n"
    "7B{0}Zoë{0}O'Neil{0}\n7B{0}José{0}van Dam{0}x\n7C{0}Ann{0}Müller{0}\n"
)
LINES = "\n".join(NAMES)


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        LINES,
        f"name\r{LINES}\r",
        f"Players\n\n NAME \n{LINES}",
        f"Pupil\n{LINES}",
        "".join(f"  {name.replace(' ', chr(160) + ' ')} ,,\n,,\n" for name in NAMES),
        "sep=;\nClub night; spring, 2031\n;\nEmail;Full Name\n"
        + "".join(f'a@b.c;"{n}"\r\n' for n in NAMES),
        "Name,Surname\nZoë,O'Neil\nJosé,van Dam\nName,Surname\nAnn,Müller",
        *(COLUMNS.format(delimiter) for delimiter in (",", ";", "\t", ", ")),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text, encoding):
    roster = read_roster(text.encode(encoding))
    assert (roster.names, roster.faults) == (NAMES, [])


def test_a_workbook_with_a_title_and_a_sheet_of_notes():
    rows = [
        ["Club night"],
        [],
        [None, "Seed", "Name"],
        *([None, 1, name] for name in NAMES),
        [None, 4],
    ]
    roster = read_roster(workbook([["Bring cards"]], rows))
    assert (roster.names, roster.faults) == (NAMES, [(7, "There is no name.")])


def test_a_name_may_have_a_comma():
    for text in (b"King, Ada\nBob", b'name,class\n"King, Ada",7\nBob,8', b"name\nKing, Ada\nBob"):
        roster = read_roster(text)
        assert roster.names == read_roster(roster.as_csv().encode()).names == ["King, Ada", "Bob"]


def test_duplicates_and_unusable_rows_are_reported_by_row():
    roster = read_roster(
        f"name,x\nAda,1\n\nADA,1\n,3\n{'x' * 61},4\n???,5\nBob,6\nCy,7".encode(), {"bob"}
    )
    assert (roster.names, [fault.row for fault in roster.faults]) == (
        ["Ada", "Cy"],
        [4, 5, 6, 7, 8],
    )


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "no names"),
        (lambda: b"name\n", "no names"),
        (lambda: b"x" * (1024 * 1024 + 1), "1 MB"),
        (lambda: b"".join(b"p%d\n" % n for n in range(2049)), "2,048"),
        (lambda: b"Ada,7B\nBob,7C", "no header"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0", "neither text"),
        (lambda: workbook([["Ada"]])[:300], "cannot be read"),
        (bomb, "too large: the limits are 100 sheets, 20,000 rows and 20 MB unpacked"),
    ],
)
def test_what_is_no_roster_is_refused_with_its_cause(make, words):
    with pytest.raises(EventError, match=words):
        read_roster(make())


@pytest.mark.long
def test_the_largest_roster_is_taken_and_one_more_is_not(new_desk):
    desk = new_desk()
    largest = b"".join(b"A player with a rather long name, number %d\n" % n for n in range(2048))
    assert len(desk.post("roster/", largest).json()["added"]) == 2048
    assert desk.post("roster/", b"One more").json()["code"] == "too_many"
    assert len(desk.post("rounds/").json()["tables"]) == 1024
