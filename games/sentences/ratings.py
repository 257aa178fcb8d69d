"""Why a game is not rated."""

from games.sentences.formats import counting
from games.sentences.language import gettext as _
from games.sentences.language import ngettext
from games.sentences.sentence import sentence


@sentence
def unrated_variant() -> str:
    return _("This variant has no rating.")


@sentence
def unrated_house_rules() -> str:
    return _("It has house rules.")


@sentence
def unrated_team() -> str:
    return _("A team’s game is never rated.")


@sentence
def unrated_guest() -> str:
    return _("A guest has a seat, and all need an account.")


@sentence
def unrated_bot() -> str:
    return _("Games with a bot are not rated.")


@sentence
def unrated_program() -> str:
    return _("Games with a program are not rated.")


@sentence
def unrated_token() -> str:
    return _("Somebody joined with a token that may not compete.")


@sentence
def unrated_crowd(*, most: int) -> str:
    return ngettext(
        "It has more than %(count)s player.",
        "It has more than %(count)s players.",
        most,
    ) % counting(most)


@sentence
def unrated_alone() -> str:
    return _("It takes two players.")


@sentence
def unrated_enough_today(*, most: int) -> str:
    return ngettext(
        "These players have had their %(count)s rated game together for today.",
        "These players have had their %(count)s rated games together for today.",
        most,
    ) % counting(most)


@sentence
def unrated_pair_enough_today(*, most: int) -> str:
    return ngettext(
        "Two of these players have had their %(count)s rated game together for today.",
        "Two of these players have had their %(count)s rated games together for today.",
        most,
    ) % counting(most)


@sentence
def unrated_no_show() -> str:
    return _("A player did not come.")


@sentence
def unrated_no_set() -> str:
    return _("Nobody took a set.")
