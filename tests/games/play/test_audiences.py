import json

from games.play.audiences import broadcasts_for
from games.rules.commands import parse_command
from games.rules.engine import apply
from games.rules.stakes import Stakes
from tests.support.cards import A_SET, CLASSIC
from tests.support.table import Table, person


def test_stakes_that_hide_the_cards_without_a_seal_are_obeyed(db, monkeypatch):
    monkeypatch.setattr(Stakes, "hides_cards_from_watchers", True)
    table = Table(deck=CLASSIC)
    step = apply(table.game, parse_command({"type": "claim", "cards": A_SET}), table.now, person(0))
    sent = {each.message["audience"]: each.message["text"] for each in broadcasts_for(step)}
    assert sent.keys() == {"insiders", "outsiders"}
    assert json.loads(sent["insiders"])["events"][0]["cards"] == A_SET
    assert not [card for card in CLASSIC if f'"{card}"' in sent["outsiders"]]
