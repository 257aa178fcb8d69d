"""What the race and the puzzle share: cards face up, sets claimed, and hints."""

from collections.abc import Iterable
from typing import Any

from games.rules import lag
from games.rules.cards import Card
from games.rules.patterns import completing_cards, in_ultra_pairs
from games.rules.step import Board, Found, Outcome, Refused, Snapshot, Step, Verdict
from games.sentences import refusals
from games.sentences.formats import excerpt
from games.sentences.sentence import english, source_of


class OpenTable(Board):
    table: list[Card | None] = []
    found: list[Found] = []
    # When the search for the next set began, which gives that set's time.
    looking_since: int = 0
    # When the last set was taken.
    taken_at: int | None = None
    # The set that hints lead to, and how many of its cards are marked.
    hinted_set: tuple[Card, ...] = ()
    hints_shown: int = 0

    def sets_won(self) -> list[Found]:
        return self.found

    def face_up(self, game: Snapshot) -> list[Card | None]:
        return self.table

    def search_began(self) -> int:
        return self.looking_since

    def cards(self) -> list[Card]:
        return [card for card in self.table if card is not None]

    def require_a_group(self, step: Step, cards: tuple[Card, ...]) -> None:
        size = step.rules.set_size
        if len(cards) != size or len(set(cards)) != size:
            raise Refused("bad_cards", refusals.bad_claim(size=size))

    def require_dealt(self, cards: set[Card], dealt: Iterable[Card | None]) -> None:
        # A card that is still in the deck gets the same answer as nonsense, so nothing leaks.
        if strangers := cards.difference(dealt):
            raise Refused("not_on_table", refusals.not_on_table(typed=excerpt(min(strangers))))

    def score_set(self, step: Step, cards: tuple[Card, ...]) -> None:
        found = Found(step.own_seat, cards, step.now - self.looking_since)
        self.found.append(found)
        self.looking_since = self.taken_at = step.now
        step.player.score += 1
        step.player.sets += 1
        step.move_on()
        event = found.view()
        if step.rules.match == "ultra":
            pack = step.rules.pack
            event["completed_by"] = completing_cards(pack, in_ultra_pairs(pack, cards))[0]
        step.tell("set", **event)

    def close_race(self, step: Step, lost: Found) -> str | None:
        """By how much the sender has missed this set, if somebody else has only just taken it."""
        if lost is not self.found[-1] or lost.seat == step.seat:
            return None
        if (margin := lag.margin_ms(step.game, self.taken_at, step.now)) is None:
            return None
        return refusals.somebody_was_quicker(name=step.name_of(lost.seat), by_ms=margin)

    def penalise(self, step: Step, points: int, code: str, reason: str) -> None:
        step.verdict = Verdict(Outcome.WRONG, code, reason)
        step.player.score -= points
        step.player.wrong += 1

    def tell_wrong(self, step: Step, cards: tuple[Card, ...], points: int) -> None:
        reason = step.verdict.detail
        about = {"reason": english(reason), **source_of(reason)}
        step.tell("wrong", seat=step.seat, cards=cards, points=-points, **about)

    def give_hint(self, step: Step) -> None:
        if not step.rules.hints:
            raise Refused("not_in_these_rules", refusals.no_hints())
        self.hinted_set = self.hinted_set or next(self.open_sets(step.game), ())
        if not self.hinted_set:
            raise Refused("no_set", refusals.no_set_to_hint())
        if self.hints_shown == len(self.hinted_set):
            raise Refused("all_hinted", refusals.all_hinted())
        step.tell("hint", seat=step.seat, cards=[self.hinted_set[self.hints_shown]])
        step.player.hints += 1
        self.hints_shown += 1

    def clear_hint(self) -> None:
        self.hinted_set, self.hints_shown = (), 0

    def shared_view(self, game: Snapshot) -> dict[str, Any]:
        hinted = list(self.hinted_set[: self.hints_shown])
        return {
            "table": self.table,
            "hinted": hinted,
            "penalty_ms": game.penalty_ms,
            "wrong_cost": game.wrong_cost._asdict(),
            **({"team_score": game.team_score} if game.setup.rules.cooperative else {}),
        }
