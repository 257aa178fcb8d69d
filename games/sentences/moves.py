"""What happened in a move, as a replay tells it."""

from games.sentences.formats import counting, tenths
from games.sentences.language import gettext as _
from games.sentences.language import ngettext
from games.sentences.players import player_name
from games.sentences.sentence import sentence


@sentence
def event(*, kind: str, name: str) -> str:
    """Empty for a kind of event that needs no telling."""
    return {
        "started": _("The cards are dealt."),
        "joined": _("%(name)s sat down."),
        "called": _("%(name)s called."),
        "wrong": _("%(name)s claimed wrongly."),
        "timeout": _("%(name)s ran out of time."),
        "asked": _("%(name)s asked for more cards."),
        "hint": _("%(name)s took a hint."),
        "shuffled": _("The cards changed places."),
        "miss": _("A miss."),
        "turned_back": _("%(name)s turned their cards back."),
        "turn": _("It is %(name)s’s turn."),
        "announced": _("%(name)s announced that no set was left."),
        "resigned": _("%(name)s resigned."),
        "paused": _("%(name)s paused the game.") if name else _("The game is paused."),
        "resumed": _("The game goes on."),
        "ended": _("The game is over."),
    }.get(kind, "") % {"name": player_name(name)}


@sentence
def set_found(*, name: str, took_ms: int) -> str:
    text = _("%(name)s found a set in %(seconds)s s.")
    return text % {"name": player_name(name), "seconds": tenths(took_ms / 1000)}


@sentence
def extra_cards_dealt(*, cards: int) -> str:
    text = ngettext("%(count)s extra card dealt.", "%(count)s extra cards dealt.", cards)
    return text % counting(cards)


@sentence
def next_table(*, number: int, total: int) -> str:
    # Translators: A puzzle with several tables of cards has gone on to the next.
    return _("Table %(number)s of %(total)s.") % {"number": number, "total": total}


@sentence
def turned_up(*, name: str, card: str) -> str:
    # Translators: The card is such as "two shaded red squiggles", and is never inflected.
    return _("%(name)s turned up %(card)s.") % {"name": player_name(name), "card": card}


@sentence
def announcement_right() -> str:
    return _("Right!")
