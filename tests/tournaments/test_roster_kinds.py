"""Rosters as schools, forms, mail programs and chats make them."""

# ruff: noqa: RUF001 (other alphabets are meant)

import io

import openpyxl
import pytest

from tournaments.roster import Choices, Roster, RosterError, read_roster

BOTH = ["Mia Holt", "Raj Rao"]


def read(text, **choices):
    return read_roster(text if isinstance(text, bytes) else text.encode(), (), Choices(**choices))


def noted(roster):
    return {note.row: note.code for note in roster.notes if note.row}


def codes(roster):
    return [note.code for note in roster.notes]


@pytest.mark.parametrize(
    "heading",
    """
    Student Name|StudentName|student_name|Full name *|Name (required)|Name of pupil|Child's name
    What is your name?|What’s your full name?|Please enter your name|First and last name|Learner
    Which name shall we put on the board?|Schüler/in|Schüler*innen|Schülername|Vor- und Nachname
    Wie lautet dein Name?|Nom et prénom|Élève|Nom de l'élève|NOM PRENOM|Nombre completo|Alumno/a
    Nombre y apellidos|¿Cuál es tu nombre?|Naam|Naam leerling|Leerling|Nominativo|Cognome e nome
    Nome completo|Nome do aluno|Imię i nazwisko|Uczeń|ФИО|Ф.И.О. ученика|Фамилия Имя Отчество|Имя
    שם|שם מלא|שם התלמיד|姓名|学生姓名|姓 名|氏名|お名前|生徒氏名|이름|성명|الاسم|Adı Soyadı|Namn
    Ονοματεπώνυμο|Họ và tên|Nama lengkap|नाम|ชื่อ
    """.strip()
    .replace("\n    ", "|")
    .split("|"),
)
def test_a_heading_is_known_in_many_languages(heading):
    assert read(f"{heading}\nMia Holt\nRaj Rao").names == BOTH
    assert read(f"Zq;{heading};Qz\n7b;Mia Holt;ja\n7c;Raj Rao;nein").names == BOTH


@pytest.mark.parametrize(
    "header",
    """
    Last name;First name|Surname;Name|Name;Vorname|Nachname;Vorname|Nom;Prénom|Last;First
    Nom de famille;Prenom|Apellidos;Nombre|Achternaam;Voornaam|Naam;Roepnaam|Cognome;Nome
    Sobrenome;Nome|Nazwisko;Imię|Фамилия;Имя|Прізвище;Ім'я|שם משפחה;שם פרטי|Soyadı;Adı
    Efternamn;Förnamn|Příjmení;Jméno|Nume;Prenume|Student Last Name;Student First Name
    familyName;givenName|Last Name [Required];First Name [Required]|اسم العائلة;الاسم الأول
    """.strip()
    .replace("\n    ", "|")
    .split("|"),
)
def test_a_surname_and_a_first_name_are_joined(header):
    assert read(f"{header}\nHolt;Mia\nRao;Raj").names == BOTH


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Achternaam;Tussenvoegsel;Voornaam\nBerg;van den;Lot", "Lot van den Berg"),
        ("Primer apellido;Segundo apellido;Nombre\nGil;Ríos;Ana", "Ana Gil Ríos"),
        ("姓,名,クラス\n山田,花子,1", "山田 花子"),
        ("Name,First name\nMia Holt,Mia", "Mia Holt"),
        ("Parent's name,Team name,Pupil\nEva Holt,Owls,Mia Holt", "Mia Holt"),
        ("Nom d'utilisateur;Nom;Prénom\nmh;Holt;Mia", "Mia Holt"),
        ('"Name, Vorname";Klasse\nHolt, Mia;5a', "Holt, Mia"),
        ("Name, Vorname;Klasse\nHolt, Mia;5a", "Holt, Mia"),
        ("Name of game,Nickname\nUltra,Mia Holt", "Mia Holt"),
        ("Member,Player\nyes,Mia Holt", "Mia Holt"),
        ("Display name,Name\nmimi,Mia Holt", "Mia Holt"),
        ("Nom;Nom complet\nHolt;Mia Holt", "Mia Holt"),
        ("Student,Name of school\nMia Holt,Elm Park", "Mia Holt"),
        ("Students\nStudent,Room\nMia Holt,4", "Mia Holt"),
    ],
)
def test_the_right_columns_are_picked_from_several_with_names(text, name):
    assert read(text).names == [name]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        pytest.param(
            "Student,ID,SIS User ID,Section,Essay (88)\n    Points Possible,,,,20\n"
            'Mia Holt,1,a,7B,18\nRaj Rao,2,b,7B,15\n"Student, Test",3,,7B,',
            {2: "summary", 5: "test_student"},
            id="Canvas",
        ),
        pytest.param(
            '"First name","Last name","ID number","Email address","Course total (Real)",'
            '"Last downloaded from this course"\nMia,Holt,,m@x.org,9,17\nRaj,Rao,,r@x.org,-,17\n'
            "Overall average,,,,9,",
            {4: "summary"},
            id="Moodle",
        ),
        pytest.param(
            "Last Name,First Name,Email Address,Essay\nDate,,,4 Mar\nPoints,,,100\n"
            "Class average,,,85\nHolt,Mia,m@x.org,90\nRao,Raj,r@x.org,80",
            {2: "summary", 3: "summary", 4: "summary"},
            id="Google Classroom",
        ),
        pytest.param(
            'Timestamp,Username,"Your name\n(as on the register)",Class\n'
            "3/4 9:00,m@x.org,Mia Holt,7B\n3/4 9:05,r@x.org,Raj Rao,7B",
            {},
            id="Google Forms",
        ),
        pytest.param(
            "ID,Start time,Completion time,Email,Name,Last modified time,What should we name you?\n"
            "1,9:00,9:01,anonymous,,,Mia Holt\n2,9:02,9:03,anonymous,,,Raj Rao",
            {},
            id="Microsoft Forms",
        ),
        pytest.param(
            "Nr;Name;Betrag\n1;Mia Holt;2,50\n2;Raj Rao;2,50\nSumme;;5,00\nAnzahl;2;",
            {4: "summary", 5: "summary"},
            id="sums beside the names",
        ),
        ("Imię;Wpłata\nMia Holt;5 zł\nRaj Rao;7 zł\nSuma;12 zł", {1: "heading", 4: "summary"}),
        ("Name\nMia Holt\nRaj Rao\nTotal: 2 pupils\n2 students", {4: "summary", 5: "summary"}),
        ("Name,n\nMia Holt,1\nИтого,1\nRaj Rao,1\n合計,2", {3: "summary", 5: "summary"}),
        ("Class 7B\n\nGirls:\nMia Holt\nBoys:\nRaj Rao", {1: "title", 3: "title", 5: "title"}),
        ("Here you are.\n```csv\nMia Holt\nRaj Rao\n```", {1: "outside_list"}),
        ("Chess club\nName\nMia Holt\nName\nRaj Rao", {1: "above_names", 4: "heading"}),
    ],
)
def test_rows_that_are_nobody_are_left_out_with_a_note(text, left_out):
    roster = read(text)
    assert (roster.names, roster.faults, noted(roster)) == (BOTH, [], left_out)


@pytest.mark.parametrize(
    "text",
    [
        "1. Mia Holt\n2) Raj Rao",
        "(1) Mia Holt\n#2 Raj Rao",
        "1.Mia Holt\n2 - Raj Rao",
        "1 Mia Holt\n2 Raj Rao",
        "1.\tMia Holt\n2.\tRaj Rao",
        "\uf0b7\tMia Holt\no\tRaj Rao",
        "a) Mia Holt\nb. Raj Rao",
        "•Mia Holt\n-Raj Rao",
        "- [x] Mia Holt\n* **Raj Rao**",
        "1、Mia Holt\n② Raj Rao",
        "\u202aMia Holt\u202c\n\u200f~ Raj\u200b Rao",
        "| Name | Class |\n|---|:-:|\n| Mia Holt | 7 |\n| Raj Rao | 8 |",
        "Mia Holt, Raj Rao",
        "Mia Holt; Raj Rao;",
        "1,Mia Holt,m@x.org\n2,Raj Rao,r@x.org",
        "To: Mia Holt <m@x.org>, 'Raj Rao' <r@x.org>",
        '"Mia Holt" <m@x.org>;\nRaj Rao <r@x.org>;',
        "Mia Holt (m@x.org)\nRaj Rao - r@x.org",
        "Mia Holt (m@x.org); Raj Rao (r@x.org)",
        "Name,Class\nMia Holt <m@x.org>,7\nRaj Rao,8",
        '"Mia Holt\nRaj Rao',
    ],
)
def test_a_pasted_list_gives_its_names_alone(text):
    roster = read(text)
    assert (roster.names, roster.faults) == (BOTH, [])


def test_recipients_keep_their_commas_and_a_bare_address_is_reported():
    roster = read('Holt, Mia <m@x.org>; z@x.org, "Rao, Raj" <r@x.org>')
    assert roster.names == ["Holt, Mia", "Rao, Raj"]
    assert roster.faults == [(2, "There is an e-mail address, but no name.")]


@pytest.mark.parametrize(
    "name",
    [
        *"Suma|Max|Nimi|Last|Media|Ho|Total Eclipse|Date, Masamune|50 Cent|A. Holt".split("|"),
        *"Player 2|Mia Name|Jo Student|Eva List|-5|O Yeong-su".split("|"),
    ],
)
def test_a_name_that_resembles_something_else_stays(name):
    assert read(f"Mia Holt\n{name}\nRaj Rao").names == ["Mia Holt", name, "Raj Rao"]
    assert read(f'Name,Age\nMia Holt,12\n"{name}",13').names == ["Mia Holt", name]


@pytest.mark.parametrize(
    ("text", "row", "name"),
    [("Nimi\nMia", 1, "Nimi"), ("Mia\nTotal", 2, "Total"), ("Eva List\nMia", 1, "Eva List")],
)
def test_a_name_taken_for_something_else_is_noted_and_can_be_kept(text, row, name):
    [note] = read(text).notes
    assert (note.row, name in note.detail) == (row, True)
    assert read(text, keep=[row]).names == text.split("\n")


@pytest.mark.parametrize(
    "text", ["HOLT;Mia\nRAO;Raj", "HOLT;Mia", "Mia Holt,Student\nRaj Rao,Student", "Mia,7B\nRaj,7C"]
)
def test_columns_without_a_header_are_asked_about(text):
    with pytest.raises(RosterError, match="Which columns"):
        read(text)


def test_columns_and_the_first_row_can_be_chosen():
    assert read("Holt;Mia\nRao;Raj", columns=[2, 1]).names == BOTH
    assert read("Holt, Mia\nRao, Raj", columns=[2, 1]).names == BOTH
    roster = read("Kenninafn,Eiginnafn\nHolt,Mia\nRao,Raj", columns=[2, 1], from_row=2)
    assert (roster.names, noted(roster)) == (BOTH, {1: "above_names"})
    with pytest.raises(RosterError, match="no column 3"):
        read("Holt;Mia", columns=[3])


def test_a_second_table_beside_the_first_is_noted():
    assert "other_column" in codes(read("Name,,Name\nMia Holt,,Raj Rao"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class\nMia Holt,7B\n\nClass,Name\n7C,Raj Rao",
        "Name\tHouse\nMia Holt\tOak\n\nHouse\tName\nElm\tRaj Rao",
        "First name,Surname\nMia,Holt\n\nSurname,First name\nRao,Raj",
        "Name,Class\nMia Holt,7B\n\nClass,Pupil\n7C,Raj Rao",
        "Name,Class,Age,House\nMia Holt,7B,12,Oak\n\nClass,Surname,First name\n7C,Rao,Raj",
        "Name,Class\nMia Holt,7B\n\n,Name\n,Raj Rao",
    ],
)
def test_a_second_table_below_the_first_is_read_by_its_own_header(text):
    roster = read(text)
    assert (roster.names, noted(roster), roster.faults) == (BOTH, {4: "heading"}, [])


def test_a_table_above_a_fuller_header_is_noted_row_by_row():
    roster = read("Name,Class\nMia Holt,7B\n\nClass,Surname,First name\n7C,Rao,Raj")
    assert (roster.names, noted(roster)) == (["Raj Rao"], {1: "above_names", 2: "above_names"})


def test_chosen_columns_follow_their_headings_into_a_second_table():
    text = (
        "Name,Team,Class\nMia,Owls,7B\nClass,Name,Team\n7C,Raj,Foxes\nName,Team,Class\nAl,Bats,7D"
    )
    assert read(text, columns=[2]).names == ["Owls", "Foxes", "Bats"]


def test_a_row_in_another_order_with_no_header_of_its_own_is_noted():
    roster = read("Name,Class\nMia Holt,7B\n\n7C,Raj Rao")
    assert noted(roster) == {4: "doubtful_name"}
    assert "Raj Rao" in roster.notes[-1].detail


def test_a_role_beside_a_name_begins_no_table():
    roster = read("Name,Role,Group\nMia Holt,student,class\nRaj Rao,pupil,team")
    assert (roster.names, noted(roster)) == (BOTH, {})


def test_namesakes_are_told_apart_and_a_repeated_row_is_a_duplicate():
    text = "Name,No\nKim Ng,1\nKim Ng,2\nKim Ng,2\nKim Ng (2),3"
    roster = read(text)
    assert roster.names == ["Kim Ng", "Kim Ng (3)", "Kim Ng (2)"]
    assert (roster.faults, noted(roster)) == (
        [(4, "Kim Ng is a duplicate of row 3.")],
        {3: "namesake"},
    )
    assert read_roster(text.encode(), {name.casefold() for name in roster.names}).names == []


def test_namesakes_with_the_longest_name_still_fit():
    names = read(f"Name,No\n{'x' * 60},1\n{'x' * 60},2").names
    assert names == ["x" * 60, "x" * 56 + " (2)"]


@pytest.mark.parametrize(
    ("encoding", "heading", "name"),
    [
        ("cp1251", "Имя", "Анна Лис"),
        ("cp1250", "Imię", "Łucja Żak"),
        ("cp1255", "שם", "דנה לוי"),
        ("cp932", "氏名", "山田 花子"),
        ("gb18030", "姓名", "李华"),
        ("mac_roman", "Nom", "Hélène"),
    ],
)
def test_a_code_page_is_assumed_with_a_note_until_one_is_chosen(encoding, heading, name):
    text = f"{heading}\r\n{name}\r\n"
    assert "assumed_encoding" in codes(read(text.encode(encoding)))
    for data in (text.encode(encoding), text.encode(), text.encode("utf-16")):
        roster = read(data, encoding=encoding)
        assert (roster.names, "assumed_encoding" in codes(roster)) == ([name], False)


def test_short_unicode_is_never_taken_for_a_code_page():
    assert read("Name,,,,,\nÉÈ,,,,,\nPeña,,,,,").names == ["ÉÈ", "Peña"]


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.title = "Old"
    book.active.append(["Name"])
    book.active.append(["Gone Away"])
    book.active.sheet_state = "hidden"
    for title, names in {"7B": ["Mia Holt", "Moved", "Raj Rao"], "7C": ["Uma Fox"]}.items():
        sheet = book.create_sheet(title)
        for row in [["Name", "Pupil"], *(["Secret", name] for name in names)]:
            sheet.append(row)
        sheet.column_dimensions["A"].hidden = True
    book["7B"].row_dimensions[3].hidden = True
    book.active = 1
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_what_a_workbook_hides_is_left_out_with_a_note(book):
    roster = read(saved(book))
    assert (roster.names, noted(roster)) == (BOTH, {3: "hidden_row"})
    assert {"hidden_sheet", "other_sheet", "hidden_column"} < set(codes(roster))


def test_the_sheet_that_was_open_last_does_not_decide_which_is_read(book):
    cover = book.create_sheet("Cover", 0)
    cover.append(["Students"])
    cover.append(["Autumn term"])
    for sheet in ("Cover", "7C"):
        book.active = book[sheet]
        assert read(saved(book)).names == BOTH


def test_another_sheet_or_a_hidden_row_can_be_chosen(book):
    assert read(saved(book), sheet=3).names == ["Uma Fox"]
    assert read(saved(book), keep=[3]).names == ["Mia Holt", "Moved", "Raj Rao"]
    with pytest.raises(RosterError, match="no sheet 4"):
        read(saved(book), sheet=4)


def test_a_name_too_far_down_to_be_read_is_not_dropped_in_silence(book):
    book["7B"]["B30000"] = "Far Down"
    with pytest.raises(RosterError, match="too large"):
        read(saved(book))


def test_formulas_that_show_nothing_count_towards_no_limit(book):
    for row in (*range(100, 2700), 30_000):
        book["7B"][f"D{row}"] = f'=IF(B{row}="","",1)'
    assert read(saved(book)).names == BOTH


def test_a_workbook_may_have_100_sheets(book):
    while len(book.worksheets) < 100:
        book.create_sheet()
    assert read(saved(book)).names == BOTH
    book.create_sheet()
    with pytest.raises(RosterError, match="100 sheets"):
        read(saved(book))


@pytest.mark.parametrize(
    "label",
    """
    Max|Max marks|Out of|Weight|Highest|Std. dev.|Mean score|Number of students|Max. Punkte|Barème
    Maximale Punktzahl|Moyenne de la classe|Puntuación máxima|Nota media|满分
    """.strip()
    .replace("\n    ", "|")
    .split("|"),
)
def test_a_gradebooks_row_of_marks_is_left_out_with_a_note(label):
    roster = read(f"Name,Quiz,Essay\n{label},10,20\nMia Holt,3,20\nRaj Rao,,4")
    assert (roster.names, noted(roster)) == (BOTH, {2: "summary"})


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Quiz\nMax,9\nMia,3", ["Max", "Mia"]),
        ("Name,Quiz\nMax,2\nMia Holt,3", ["Max", "Mia Holt"]),
        ("Name,Class\nMax Marks,7B", ["Max Marks"]),
        ("Christian\nMia", ["Christian", "Mia"]),
        ("Nick\nMia", ["Nick", "Mia"]),
        ("Page Turner\nAna de la Cruz Jr.", ["Page Turner", "Ana de la Cruz Jr."]),
        ("Name,Family\nMia Holt,Owls", ["Mia Holt"]),
        ("Gil Ríos, Ana Sol,\nPaz, Eva,\nRey, Leo", ["Gil Ríos, Ana Sol", "Paz, Eva", "Rey, Leo"]),
        ("Họ đệm;Tên\nLê Văn;An", ["Lê Văn An"]),
        ("1. Kim Ng\n2. Kim Ng", ["Kim Ng", "Kim Ng (2)"]),
    ],
)
def test_people_are_not_taken_for_headings_marks_or_each_other(text, names):
    assert read(text).names == names


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,What should we call you?,Coming?\n9:00,Mia Holt,Yes\n9:01,Raj Rao,No",
        "Timestamp,Your name and class,Coming?\n9:00,Mia Holt,Yes\n9:01,Raj Rao,No",
        "Zeitstempel,Wie heißt du?\n9:00,Mia Holt\n9:01,Raj Rao",
        "Horodateur,Comment t'appelles-tu ?\n9:00,Mia Holt\n9:01,Raj Rao",
        "Uzvārds;Vārds\nHolt;Mia\nRao;Raj",
        "Фамилия;Име\nHolt;Mia\nRao;Raj",
        "نام خانوادگی;نام\nHolt;Mia\nRao;Raj",
        "Name:,Chess club\nTeacher:,Ms Fox\n\nPupil,Mark\nMia Holt,3\nRaj Rao,4",
        "Name,,Class\nFirst,Last,\nMia,Holt,7\nRaj,Rao,7",
        "Name,Room\nMia Holt,1\nClass 7C\nRaj Rao,2\nPrinted on 12/03\nPage 1 of 1",
        "Here is the list:\n1. Mia Holt\n2. Raj Rao\nTell me if you need more.",
        "1. Mia Holt 2. Raj Rao",
        "Mia Holt\u2028Raj Rao",
        "1\ufe0f\u20e3 Mia Holt\n2\ufe0f\u20e3 Raj Rao",
        "Mia Holt +44 7700 900123\nRaj Rao (+44 7700 900124)",
    ],
)
def test_the_names_are_found_among_what_surrounds_them(text):
    roster = read(text)
    assert (roster.names, roster.faults) == (BOTH, [])


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_list_in_running_text_gives_each_name(gap):
    roster = read(f"Mia Holt, Raj Rao,{gap}Uma Fox, Bo Lind and Cy Novak")
    assert roster.names == [*BOTH, "Uma Fox", "Bo Lind", "Cy Novak"]
    assert codes(roster) == ["one_line"]


def test_a_duplicate_or_an_entered_name_can_be_kept_as_somebody_else():
    assert read("Kim Ng\nKim Ng", keep=[2]).names == ["Kim Ng", "Kim Ng (2)"]
    assert read_roster(b"Kim Ng", {"kim ng"}, Choices(keep=[1])).names == ["Kim Ng (2)"]


def test_a_roster_made_by_hand_is_written_as_a_file():
    assert read(Roster(BOTH, []).as_csv()).names == BOTH


@pytest.mark.parametrize("start", ["{\\rtf1 Mia}", "<html><td>Mia", "BEGIN:VCARD\nFN:Mia"])
def test_another_format_is_not_read_as_names(start):
    with pytest.raises(RosterError, match="Save it as"):
        read(start)
