"""The rules of a ruleset, and what mistakes cost."""

from collections.abc import Sequence

from games.sentences.cards import property_list
from games.sentences.formats import capitalised, counting, duration, in_a_row, spelled
from games.sentences.language import gettext as _
from games.sentences.language import ngettext
from games.sentences.sentence import sentence


@sentence
def definition(*, match: str, size: int, purity: str, properties: Sequence[str]) -> str:
    only = {
        "any": "",
        "pure": _("Only pure sets count: those that differ in exactly one property."),
        "impure": _("Only impure sets count: those that differ in more than one property."),
    }[purity]
    of_pairs = {
        "ultra": _(
            "Four cards are a set if they make two pairs with the same missing card. "
            "It need not be on the table."
        ),
        "ghost": _(
            "Six cards are a set if they make three pairs whose missing cards fit together in "
            "that way too. It does not matter how you pair them."
        ),
    }.get(match, "")
    values = {"size": capitalised(spelled(size)), "properties": property_list(properties)}
    return in_a_row(_fitting(match, len(properties)) % values, of_pairs, only)


def _fitting(match: str, properties: int) -> str:
    if match == "standard":
        return ngettext(
            # Translators: The size is a word, such as "Three". The plural goes by the properties.
            "%(size)s cards are a set if, in %(properties)s, "
            "they are all the same or all different.",
            "%(size)s cards are a set if, in each of %(properties)s, "
            "they are all the same or all different.",
            properties,
        )
    if match == "paired":
        return ngettext(
            "Four cards are a set if, in %(properties)s, they are all the same, all different, "
            "or two and two. Anything else is a broken pair.",
            "Four cards are a set if, in each of %(properties)s, they are all the same, "
            "all different, or two and two. Anything else is a broken pair.",
            properties,
        )
    return ngettext(
        "Every pair of cards has one missing card: the third, such that, in %(properties)s, "
        "they are all the same or all different.",
        "Every pair of cards has one missing card: the third, such that, in each of "
        "%(properties)s, they are all the same or all different.",
        properties,
    )


# Any way of playing


@sentence
def part_of_pack(*, cards: int, whole: int) -> str:
    text = _("The cards are the first %(cards)s of a pack of %(whole)s, in order of colour.")
    return text % {"cards": cards, "whole": whole}


@sentence
def hints_allowed() -> str:
    return _("Anybody may ask for a hint, which marks one more card of a set for all to see.")


@sentence
def hints_free() -> str:
    return _("A hint costs no points and no time.")


@sentence
def hint_sets_no_best() -> str:
    return _("Alone, a game with a hint sets no personal best.")


@sentence
def time_limit(*, seconds: int) -> str:
    # Translators: The time is such as "30 seconds" or "5 minutes", here and in the other rules.
    return _("Time is up after %(time)s.") % {"time": duration(seconds)}


# A team


@sentence
def team_rule() -> str:
    return _("You play as one team against the clock. Every set counts for all of you.")


@sentence
def team_target_rule(*, points: int) -> str:
    return ngettext(
        "The team is done when it has %(count)s point.",
        "The team is done when it has %(count)s points.",
        points,
    ) % counting(points)


@sentence
def hint_sets_no_team_best() -> str:
    return _("A game with a hint sets no best time.")


# The race


@sentence
def shuffle_rule() -> str:
    return _("After each set, all the cards on the table change places.")


@sentence
def race_table(*, table: int, pack: int) -> str:
    return ngettext(
        "%(count)s of the %(pack)s cards lies face up. A set scores one point.",
        "%(count)s of the %(pack)s cards lie face up. A set scores one point.",
        table,
    ) % counting(table, pack=pack)


@sentence
def face_down_table(*, table: int, pack: int) -> str:
    return ngettext(
        "%(count)s of the %(pack)s cards lies face down. A set scores one point.",
        "%(count)s of the %(pack)s cards lie face down. A set scores one point.",
        table,
    ) % counting(table, pack=pack)


@sentence
def face_down_flips(*, size: int) -> str:
    return in_a_row(
        ngettext("Turn up %(count)s card.", "Turn up %(count)s cards.", size) % counting(size),
        _("If they are a set, you take them, and new cards come face down in their places."),
        _("If not, it costs nothing, and they turn back as you turn up the next."),
    )


@sentence
def face_down_in_company() -> str:
    return in_a_row(
        _("Everybody plays at once, and only you see the cards that you turn up."),
        _("If somebody takes one of them, the rest turn back."),
    )


@sentence
def chain_rule(*, cards: int) -> str:
    return _(
        "The last set stays beside the table, and the next must use exactly %(cards)s of its cards."
    ) % {"cards": spelled(cards)}


@sentence
def call_rule(*, seconds: int) -> str:
    text = _("Call “Set!” first. You then have %(time)s to pick the cards.")
    return text % {"time": duration(seconds)}


@sentence
def call_runs_out() -> str:
    return _("A call that runs out counts as a wrong claim.")


@sentence
def cards_dealt(*, cards: int) -> str:
    return ngettext(
        "With no set on the table, the dealer adds %(count)s more card.",
        "With no set on the table, the dealer adds %(count)s more cards.",
        cards,
    ) % counting(cards)


@sentence
def cards_dealt_for_chain(*, cards: int) -> str:
    return ngettext(
        "With no set that continues the chain on the table, the dealer adds %(count)s more card.",
        "With no set that continues the chain on the table, the dealer adds %(count)s more cards.",
        cards,
    ) % counting(cards)


@sentence
def cards_agreed(*, cards: int) -> str:
    return ngettext(
        "Stuck? The dealer adds %(count)s more card when everybody asks. Asking is free.",
        "Stuck? The dealer adds %(count)s more cards when everybody asks. Asking is free.",
        cards,
    ) % counting(cards)


@sentence
def cards_bought(*, cards: int, points: int) -> str:
    offer = ngettext(
        # Translators: The price is such as "1 point".
        "Stuck? Buy %(count)s more card for %(price)s.",
        "Stuck? Buy %(count)s more cards for %(price)s.",
        cards,
    )
    price = ngettext("%(count)s point", "%(count)s points", points) % counting(points)
    return in_a_row(
        offer % counting(cards, price=price), _("You pay whether or not a set was there.")
    )


@sentence
def race_end(*, chain: bool, target: bool) -> str:
    if target and chain:
        return _(
            "Otherwise the game ends when the deck is empty and no set that continues the chain "
            "is left."
        )
    if target:
        return _("Otherwise the game ends when the deck is empty and no set is left.")
    if chain:
        return _(
            "The game ends when the deck is empty and no set that continues the chain is left."
        )
    return _("The game ends when the deck is empty and no set is left.")


@sentence
def target_rule(*, points: int) -> str:
    return ngettext(
        "The first to %(count)s point wins.",
        "The first to %(count)s points wins.",
        points,
    ) % counting(points)


@sentence
def late_join() -> str:
    return _("Newcomers may sit down after the start.")


@sentence
def chain_example_last() -> str:
    return _("The last set.")


@sentence
def chain_example_follows(*, cards: int) -> str:
    return _("This may follow: it reuses %(cards)s of those.") % {"cards": cards}


@sentence
def chain_example_breaks() -> str:
    return _("This may not: it reuses none.")


# The puzzle


@sentence
def puzzle_table(*, table: int, sets: int) -> str:
    return ngettext(
        "%(table)s cards hold exactly %(count)s set. Find every one.",
        "%(table)s cards hold exactly %(count)s sets. Find every one.",
        sets,
    ) % counting(sets, table=table)


@sentence
def puzzle_cards_stay() -> str:
    return _("The cards stay where they are, and one card may be in several sets.")


@sentence
def tables_rule(*, tables: int) -> str:
    return ngettext(
        "There is %(count)s table.",
        "There are %(count)s such tables in a row. The next comes when every set is found.",
        tables,
    ) % counting(tables)


@sentence
def puzzle_alone() -> str:
    return _("Alone, you play against the clock.")


@sentence
def puzzle_in_company() -> str:
    return _("Against others, a set scores for the first to claim it.")


# Memory


@sentence
def memory_table(*, cards: int) -> str:
    return ngettext(
        "%(count)s card lies face down.",
        "All %(count)s cards lie face down.",
        cards,
    ) % counting(cards)


@sentence
def memory_turn(*, size: int, purity: str, seconds: int) -> str:
    success = {
        "any": _("If they are a set, you keep them and go again."),
        "pure": _("If they are a pure set, you keep them and go again."),
        "impure": _("If they are an impure set, you keep them and go again."),
    }[purity]
    return in_a_row(
        _("On your turn, turn up %(cards)s.") % {"cards": spelled(size)},
        success,
        _("If not, they turn back after %(time)s.") % {"time": duration(seconds)},
    )


@sentence
def wrong_announcement_rule(*, size: int, purity: str) -> str:
    return {
        "any": _(
            "If you are wrong, your pile loses %(size)s cards for each set still there, and "
            "one for each card on the table, as far as it goes, and you cannot announce again."
        ),
        "pure": _(
            "If you are wrong, your pile loses %(size)s cards for each pure set still there, and "
            "one for each card on the table, as far as it goes, and you cannot announce again."
        ),
        "impure": _(
            "If you are wrong, your pile loses %(size)s cards for each impure set still there, and "
            "one for each card on the table, as far as it goes, and you cannot announce again."
        ),
    }[purity] % {"size": spelled(size)}


@sentence
def fines_rule(*, fines: str) -> str:
    counted = {
        "success": _(
            "Fines are counted: one for each set won, "
            "and at the end one for each set behind the leader."
        ),
        "failure": _(
            "Fines are counted: one for each miss, "
            "and at the end one for each set behind the leader."
        ),
    }[fines]
    return in_a_row(
        counted,
        # Translators: Such as "Finger" and "wafer" are playful names for a large and a small fine.
        _("A wrong announcement costs a “finger” a set and a “wafer” a card."),
        _("You decide what these are."),
    )


@sentence
def flip_time(*, seconds: int) -> str:
    return _("With others, you have %(time)s for each flip.") % {"time": duration(seconds)}


@sentence
def flip_runs_out() -> str:
    return _("If that time runs out, the turn moves on. With a card up, it counts as a miss.")


@sentence
def may_pass() -> str:
    return _("After a set you may pass instead, to show the others no more cards.")


@sentence
def may_announce() -> str:
    return _(
        "At any moment you may announce “No more sets”. If you are right, you take all the rest."
    )


@sentence
def largest_pile_wins() -> str:
    return _("The largest pile wins.")


@sentence
def memory_alone() -> str:
    return _("Alone, try to finish in as few turns as you can.")


@sentence
def announcement_sets_no_best() -> str:
    return _("Alone, a game with a wrong announcement sets no personal best.")


# Costs


@sentence
def cost_in_company(*, points: int) -> str:
    if not points:
        return _("Against others, a wrong claim is free.")
    return ngettext(
        "Against others, a wrong claim costs %(count)s point.",
        "Against others, a wrong claim costs %(count)s points.",
        points,
    ) % counting(points)


@sentence
def cost(*, points: int, seconds: int) -> str:
    if points and seconds:
        text = ngettext(
            "A wrong claim costs %(count)s point and adds %(time)s to your time.",
            "A wrong claim costs %(count)s points and adds %(time)s to your time.",
            points,
        )
    elif points:
        text = ngettext(
            "A wrong claim costs %(count)s point.", "A wrong claim costs %(count)s points.", points
        )
    else:
        text = (
            _("A wrong claim adds %(time)s to your time.")
            if seconds
            else _("A wrong claim is free.")
        )
    return text % counting(points, time=duration(seconds))


@sentence
def cost_alone(*, points: int, seconds: int) -> str:
    if points and seconds:
        text = ngettext(
            "Alone, a wrong claim costs %(count)s point and adds %(time)s to your time.",
            "Alone, a wrong claim costs %(count)s points and adds %(time)s to your time.",
            points,
        )
    elif points:
        text = ngettext(
            "Alone, a wrong claim costs %(count)s point.",
            "Alone, a wrong claim costs %(count)s points.",
            points,
        )
    else:
        text = (
            _("Alone, a wrong claim adds %(time)s to your time.")
            if seconds
            else _("Alone, a wrong claim is free.")
        )
    return text % counting(points, time=duration(seconds))


@sentence
def cost_paid(*, points: int, seconds: int) -> str:
    if points and seconds:
        text = ngettext(
            "It cost %(count)s point and added %(time)s.",
            "It cost %(count)s points and added %(time)s.",
            points,
        )
    elif points:
        text = ngettext("It cost %(count)s point.", "It cost %(count)s points.", points)
    else:
        text = _("It added %(time)s.") if seconds else _("It cost nothing.")
    return text % counting(points, time=duration(seconds))
