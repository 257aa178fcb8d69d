"""Where the cards go when the table is shuffled."""

from collections.abc import Sequence
from hashlib import sha256

from games.rules.cards import Card


def shuffled(table: Sequence[Card | None], sets_taken: int) -> list[Card | None]:
    """The same cards with no gaps between them, each in another slot.

    The order follows from what everybody can see. So a record replays it, and it tells nothing
    of the deck. Stored records rely on it: never change it.
    """
    cards = [card for card in table if card]
    salt = f"{sets_taken} {' '.join(cards)}".encode()
    while len(cards) > 1:
        salt = sha256(salt).digest()
        order = {card: sha256(salt + card.encode()).digest() for card in cards}
        cards.sort(key=order.__getitem__)
        if all(card != old for card, old in zip(cards, table, strict=False)):
            break
    return list(cards)
