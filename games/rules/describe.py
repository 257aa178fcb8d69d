"""Chooses the sentences that tell a ruleset's rules."""

from collections.abc import Iterator

from games.rules.cards import cards_of, pack_to_names
from games.rules.costs import PRICE_OF_MORE_CARDS, Cost, wrong_claim_cost
from games.rules.ruleset import Rules
from games.sentences import instructions
from games.sentences.cards import every_card_has
from games.sentences.sentence import Sentence


def what_a_set_is(rules: Rules) -> Sentence:
    return instructions.definition(
        match=rules.match,
        size=rules.set_size,
        purity=rules.purity,
        properties=rules.varied_properties,
    )


def how_to_play(rules: Rules) -> Iterator[Sentence]:
    if rules.cooperative:
        yield instructions.team_rule()
    yield from {"race": _race, "puzzle": _puzzle, "memory": _memory}[rules.play](rules)
    if rules.hints:
        yield instructions.hints_allowed()
        yield instructions.hints_free()
        if rules.cooperative:
            yield instructions.hint_sets_no_team_best()
        elif rules.min_players == 1:
            yield instructions.hint_sets_no_best()
    if rules.time_limit:
        yield instructions.time_limit(seconds=rules.time_limit)


def what_a_wrong_claim_costs(rules: Rules, *, alone: bool) -> Sentence:
    return instructions.cost(**wrong_claim_cost(rules, alone=alone)._asdict())


def what_it_cost(cost: Cost) -> Sentence:
    """Such as "It cost 1 point.", to follow a sentence about a move."""
    return instructions.cost_paid(**cost._asdict())


def _wrong_claims(rules: Rules) -> Iterator[Sentence]:
    alone, in_company = wrong_claim_cost(rules, alone=True), wrong_claim_cost(rules, alone=False)
    if rules.min_players > 1 or rules.max_players == 1 or alone == in_company:
        yield what_a_wrong_claim_costs(rules, alone=rules.max_players == 1)
    else:
        # Against others, no time is ever added.
        yield instructions.cost_in_company(points=in_company.points)
        yield instructions.cost_alone(**alone._asdict())


def _race(rules: Rules) -> Iterator[Sentence]:
    table = instructions.face_down_table if rules.face_down else instructions.race_table
    yield table(table=rules.table, pack=rules.pack_size)
    yield from _which_cards(rules)
    if rules.shuffle:
        yield instructions.shuffle_rule()
    if rules.chain:
        yield instructions.chain_rule(cards=rules.chain)
    if rules.call_seconds:
        yield instructions.call_rule(seconds=rules.call_seconds)
        yield instructions.call_runs_out()
    yield from _flips(rules) if rules.face_down else _wrong_claims(rules)
    yield _more_cards(rules)
    if rules.target and rules.cooperative:
        yield instructions.team_target_rule(points=rules.target)
    elif rules.target:
        yield instructions.target_rule(points=rules.target)
    yield instructions.race_end(chain=bool(rules.chain), target=bool(rules.target))
    if rules.late_join:
        yield instructions.late_join()


def _flips(rules: Rules) -> Iterator[Sentence]:
    yield instructions.face_down_flips(size=rules.set_size)
    if rules.max_players > 1:
        yield instructions.face_down_in_company()


def _more_cards(rules: Rules) -> Sentence:
    if rules.extra_cards == "paid":
        return instructions.cards_bought(cards=rules.extra, points=PRICE_OF_MORE_CARDS)
    if rules.extra_cards == "agreed":
        return instructions.cards_agreed(cards=rules.extra)
    if rules.chain:
        return instructions.cards_dealt_for_chain(cards=rules.extra)
    return instructions.cards_dealt(cards=rules.extra)


def _puzzle(rules: Rules) -> Iterator[Sentence]:
    yield instructions.puzzle_table(table=rules.table, sets=rules.sets)
    yield instructions.puzzle_cards_stay()
    if rules.tables > 1:
        yield instructions.tables_rule(tables=rules.tables)
    if rules.min_players == 1 and not rules.cooperative:
        yield instructions.puzzle_alone()
    if rules.max_players > 1 and not rules.cooperative:
        yield instructions.puzzle_in_company()
    yield from _wrong_claims(rules)


def _memory(rules: Rules) -> Iterator[Sentence]:
    size, purity = rules.set_size, rules.purity
    yield instructions.memory_table(cards=rules.pack_size)
    yield from _which_cards(rules)
    yield instructions.memory_turn(size=size, purity=purity, seconds=rules.show_seconds)
    if rules.max_players > 1:
        yield instructions.flip_time(seconds=rules.turn_seconds)
        yield instructions.flip_runs_out()
        yield instructions.may_pass()
    yield instructions.may_announce()
    yield instructions.wrong_announcement_rule(size=size, purity=purity)
    if rules.max_players > 1:
        yield instructions.largest_pile_wins()
    if rules.min_players == 1:
        yield instructions.memory_alone()
        yield instructions.announcement_sets_no_best()
    if rules.fines != "off":
        yield instructions.fines_rule(fines=rules.fines)


def _which_cards(rules: Rules) -> Iterator[Sentence]:
    if rules.pack_size < (whole := len(cards_of(rules.pack))):
        yield instructions.part_of_pack(cards=rules.pack_size, whole=whole)
    for value, *others in pack_to_names(rules.pack).values():
        if not others:
            yield every_card_has(value=value)
