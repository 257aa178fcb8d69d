"""The words that rosters use for their headings and sums, in many languages.

No such list is ever whole, which is why a person can point at other columns.
"""

# ruff: noqa: RUF001, RUF003 (other alphabets are meant)

import re
import unicodedata
from typing import Final

_CJK: Final = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"


def fold(text: str) -> str:
    """Without case, and without the accents that people often leave off."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare)


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


# The whole name, or beside a column for one part of it, the other part.
NAME: Final = _words("""
    name names namen nom noms nombre nombres nome nomes nomi naam navn namn nimi nafn imię imiona
    jméno meno ime név nume ad adı adınız isim nama tên имя ім імя όνομα שם שמך الاسم اسم نام नाम
    vārds vardas име pangalan emri নাম ชื่อ 名前 なまえ 名字 이름
""")
WHOLE: Final = _words("""
    fullname displayname nominativo nominativi фио піб ονοματεπώνυμο 姓名 氏名 全名 성명 성함
""")
FIRST: Final = _words("""
    firstname firstnames givenname forename forenames fname vorname vornamen rufname prénom prénoms
    voornaam voornamen roepnaam fornavn förnamn etunimi keresztnév utónév prenume eesnimi 名
""")
LAST: Final = _words("""
    lastname surname surnames familyname lname nachname familienname zuname apellido apellidos
    cognome cognoms sobrenome apelido apelidos achternaam familienaam etternavn efternavn efternamn
    sukunimi nazwisko příjmení priezvisko prezime priimek vezetéknév soyad soyadı soyadınız soyisim
    uzvārds pavardė perekonnanimi perenimi mbiemri apelyido презиме นามสกุล
    họ фамилия прізвище επώνυμο 姓 姓氏 苗字 성
""")
# These say which part is meant, as in "given name" or "nom de famille".
SAYS_FIRST: Final = _words("first given christian pila próprio primeiro křestní depan פרטי الأول")
SAYS_LAST: Final = _words("""
    last family famille familie último belakang משפחה המשפחה العائلة الأخير خانوادگی
""")
SAYS_WHOLE: Final = _words("""
    full vor vollständiger voller complet completo completos volledige pełne fullt полное מלא الكامل
    lengkap
""")
# A form may ask for a name without that word: "What shall we call you?"
ASKS_NAME: Final = re.compile(
    r"\b(call you|you called|who are you|heisst du|heissen sie|t appelles|vous appelez|te llamas"
    r"|ti chiami|heet je|te chamas|se chama|sie nazywasz|heter du|hedder du|зовут)\b"
)
AND: Final = _words("and und et y en e i och og и")
# Dutch lists keep "van der" apart from the surname.
INFIX: Final = _words("tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels tussenv")
PERSON: Final = _words("""
    player players pupil pupils student students participant participants entrant entrants member
    members learner learners attendee attendees child children person who schüler schülerin
    schülerinnen schülers teilnehmer teilnehmerin teilnehmende spieler mitglied élève élèves
    étudiant étudiants joueur joueurs membre enfant alumno alumna alumnos alumnado estudiante
    estudiantes participante participantes jugador jugadores leerling leerlingen deelnemer
    deelnemers speler spelers alunno alunna alunni studente studenti allievo partecipante
    partecipanti giocatore aluno aluna alunos estudante jogador uczeń ucznia uczniowie uczestnik
    uczestnika zawodnik gracz elev elever oppilas žák tanuló öğrenci siswa ученик ученика ученики
    учащийся учащегося обучающегося студент студента участник участника игрок учень учня תלמיד
    תלמידה תלמידים התלמיד التلميذ الطالب 学生 學生 生徒 児童 参加者 选手 選手 학생 참가자
""")
HANDLE: Final = _words("username nickname benutzername spitzname pseudo apodo")
_ROLES: Final = ("player", "pupil", "student", "participant", "entrant", "member")
# Of several headings that are equally sure, the earliest here wins.
PREFERRED: Final = (
    *("name", "fullname", "names", *(f"{role}name" for role in _ROLES), "displayname"),
    *(*_ROLES, *(f"{role}s" for role in _ROLES), "username", "nickname"),
)
# These change nothing about a heading: "What is your full name?"
FILLER: Final = _words("""
    what whats is your the of and s please enter type write full complete preferred display legal
    wie ist lautet dein ihr und des der vollständiger voller vor quel est votre ton et de du l d
    complet usuel usage cuál es tu su y del el la completo completos primer segundo paterno materno
    wat je jouw uw en van volledige qual è il tuo e dell dello o seu do da i twoje pełne ve och og
    a fullt ваше ваша твоё и я полное отчество מה מלא ה الكامل lengkap và お 你的 您的 请输入
    あなたの の đệm lót
""")
# A heading with one of these is about somebody or something else: "Parent's name".
OTHER: Final = _words("""
    id no nr number email mail address phone login user file parent parents guardian mother father
    contact emergency teacher tutor coach school class course group team club section event middle
    sortable test quiz assignment klasse schule eltern lehrer lehrers gruppe classe école
    utilisateur responsable équipe groupe clase curso grupo equipo padre madre usuario klas ouder
    scuola genitore utente turma escola responsável mãe pai klasa rodzica szkoły класс родителя
    пользователя כיתה הורה ההורה משתמש 班级 家长 学校 用户 クラス 保護者 ユーザー フリガナ ふりがな
    カナ
""")
# A first line such as "Class 7B" or "List of players".
TITLE: Final = _words("""
    class roster list grade year klasse klassenliste liste classe lista clase curso klas lijst
    elenco turma klasa класс список כיתה 名单 名簿
""")
# The foot of a printed list: "Page 1 of 2".
FOOTER: Final = _words("""
    page printed generated exported seite gedruckt stand imprimé página pagina strona страница
""")
# Headings that are also people's names.
ALSO_NAMES: Final = _words("""
    ad adı ime nimi nome nama meno nev nom nume ten ho isim first last child person
    player who 名 성
""")

SUMMARY: Final = _words("""
    total totals subtotal average averages avg possible points maximum minimum median overall date
    summe gesamt gesamtsumme gesamtergebnis insgesamt zwischensumme durchschnitt mittelwert anzahl
    totaux moyenne effectif totales promedio totaal gemiddelde gemiddeld aantal totale totali razem
    ogółem łącznie średnia totalt yhteensä celkem összesen toplam итого итог всего сумма среднее
    средний разом σύνολο סהכ ממוצע المجموع 合计 总计 小计 平均 平均分 合計 總計 小計 総計 計 합계
    총계 평균
""")
# These are names too, so only the figures beside them can show that they are sums.
MAYBE_SUMMARY: Final = _words("sum suma summa somma soma somme som media mean count")
# These label a gradebook's row if only figures stand beside them: "Out of", "Nota media".
MARKING: Final = _words("""
    marks score scores pts out weight weighting highest lowest std dev stdev deviation number count
    punkte punktzahl höchstpunktzahl maximalpunktzahl notendurchschnitt notenschnitt gewichtung
    barème coefficient coef coeff note nota puntuación puntos pontos pontuação punteggio punti
    punten weging punkty punktów максимум балл баллов 满分 満点 配点
""")
SUMMARY_FILLER: Final = _words("""
    grand sub max min marks score paid due out class standard available général générale general
    geral sous classe clase klasse maximale maximal mögliche máxima máximo massimo maks общий
    максимальный
""")

# Chinese, Japanese and Korean put no spaces between words, so the known ones are picked out.
_UNSPACED: Final = sorted(
    (
        word
        for word in NAME
        | WHOLE
        | FIRST
        | LAST
        | PERSON
        | FILLER
        | OTHER
        | TITLE
        | SUMMARY
        | MARKING
        if re.match(f"[{_CJK}]", word) and len(word) > 1
    ),
    key=len,
    reverse=True,
)
_PICKED: Final = "|".join(_UNSPACED)
# The range at the end has the vowel marks of Indian scripts and Thai, which are no letters.
_WORD: Final = re.compile(
    rf"{_PICKED}|(?:(?!{_PICKED})[{_CJK}])+|\d+|(?:[^\W\d_{_CJK}]|[\u0900-\u0e7f])+"
)
# Brackets, endings for gender as in "Schüler/in", and the marks in "Ф.И.О." and "סה״כ".
_ASIDES: Final = re.compile(
    rf"\(.*?\)|[/*:]-?(?:innen|in|as?)\b|(?<=\b\w)\.(?=\w\b)|[\"\u05f4]|(?<=[{_CJK}])\s+"
)


def words_in(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200])
    return _WORD.findall(_ASIDES.sub("", fold(spaced)))
