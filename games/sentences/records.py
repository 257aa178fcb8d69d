"""Why a record fails to verify. In these sentences, "it" is the record or one of its moves."""

from games.sentences.formats import counting
from games.sentences.language import gettext as _
from games.sentences.language import ngettext
from games.sentences.sentence import sentence


@sentence
def no_record(*, error: str) -> str:
    return _("It is no record of format 1: %(error)s") % {"error": error}


@sentence
def no_move(*, error: str) -> str:
    # Translators: About a move in a record. The error is for programmers, and stays in English.
    return _("It is malformed: %(error)s.") % {"error": error}


@sentence
def record_undealt() -> str:
    return _("It was never dealt, and yet it has moves or a result.")


@sentence
def record_unfinished() -> str:
    return _("The game is not over, so a move is missing.")


@sentence
def record_deck() -> str:
    return _("Its deck is not the pack of its rules, with each card once.")


@sentence
def record_seats() -> str:
    return _("Its seats are not numbered from 0 without gaps.")


@sentence
def record_too_many_players() -> str:
    return _("It has more players than its rules allow.")


@sentence
def record_too_few_players() -> str:
    return _("Too few players were there for the deal.")


@sentence
def record_times() -> str:
    return _("Its times are out of range.")


@sentence
def record_published_early() -> str:
    return _("It was published before it ended.")


@sentence
def record_rated_house_rules() -> str:
    return _("A game with house rules is never rated.")


@sentence
def record_supervised() -> str:
    return _("Only a lesson’s game can be stopped, or have a player admitted.")


@sentence
def record_rated_team() -> str:
    return _("A team’s game is never rated.")


@sentence
def record_tables() -> str:
    return _("Its later tables do not have the number, size or cards that its rules need.")


@sentence
def record_handicap() -> str:
    return _("A handicap needs house rules, and a game without turns.")


@sentence
def record_puzzle(*, sets: int) -> str:
    return ngettext(
        "Its table does not hold exactly %(count)s set.",
        "Its table does not hold exactly %(count)s sets.",
        sets,
    ) % counting(sets)


@sentence
def move_refused(*, reason: str) -> str:
    # Translators: About a move in a record. The reason is a whole sentence.
    return _("The rules refuse it. %(reason)s") % {"reason": reason}


@sentence
def field_differs(*, field: str, given: str, true: str) -> str:
    # Translators: The field is a name in a record, such as "outcome".
    text = _("Its %(field)s is “%(given)s”, but the replay gives “%(true)s”.")
    return text % {"field": field, "given": given, "true": true}


@sentence
def seat_differs(*, field: str, seat: int, given: str, true: str) -> str:
    # Translators: The field is a name in a record: "score" or "rank".
    text = _("Its %(field)s for seat %(seat)s is “%(given)s”, but the replay gives “%(true)s”.")
    return text % {"field": field, "seat": seat, "given": given, "true": true}
