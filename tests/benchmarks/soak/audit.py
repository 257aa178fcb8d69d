"""Compares the ledger with what the API gives and what the database holds."""

import random
from collections import Counter, defaultdict

from games.rules.record import ReplayError
from games.rules.verify import verify
from tests.benchmarks.sites import fill
from tests.benchmarks.soak.ledger import standings

IN_A_RECORD = ("claim", "flip", "resign")


async def faults(server, town):
    found, records = [], []
    for game, notes in town.ledger.games.items():
        records.append(record := await town.api(None, "GET", f"games/{game}/record/"))
        found += _in_the_record(record, notes)
        found += await _in_a_repeated_answer(town, game, notes)
        found += await _in_the_chat(town, game, notes)
    found += await _in_profiles(town, records)
    # Last, since it rebuilds the ratings.
    stored = fill(server, "soak.database.contents")
    for record in records:
        found += _in_the_database(record, town.ledger.games[record["id"]], stored)
    found += [f"A rebuild changes the rating {each}" for each in stored["changed_by_a_rebuild"]]
    print(f"{len(records):8,} games were checked against the ledger")
    return found


def _differences(what, expected, found):
    """Each side is a bag, so what comes twice is noticed."""
    expected, found = Counter(map(tuple, expected)), Counter(map(tuple, found))
    return [
        *(f"{what}: lost {each}" for each in expected - found),
        *(f"{what}: doubled or unknown {each}" for each in found - expected),
    ]


def _in_the_record(record, notes):
    game, people = record["id"], [each["user_id"] for each in record["players"]]
    try:
        verify(record)
    except ReplayError as error:
        yield f"{game}: the record is false: {error}"
    if notes.endings != {standings(record["players"])}:
        yield f"{game}: its sockets were told of another ending, {notes.endings}"
    answered = [
        _move(each.sender.id, each.body, each.answer["outcome"])
        for each in sorted(notes.commands, key=lambda each: each.answer["seq"])
        if each.changed_the_game and each.body["type"] in IN_A_RECORD
    ]
    recorded = [
        _move(people[move["seat"]], move, move["outcome"])
        for move in record["moves"]
        if move["type"] in IN_A_RECORD and people[move["seat"]]
    ]
    if answered != recorded:
        yield from _differences(f"{game}, record", answered, recorded) or [f"{game}: out of order"]


def _move(user_id, fields, outcome):
    chosen = fields["slot"] if "slot" in fields else " ".join(sorted(fields.get("cards", ())))
    return user_id, fields["type"], chosen, outcome


async def _in_a_repeated_answer(town, game, notes):
    sent = random.choice([each for each in notes.commands if each.changed_the_game])
    again = await town.api(sent.sender, "POST", f"games/{game}/commands/", sent.body)
    return [] if again == sent.answer else [f"{game}: {sent.answer}, and at the end {again}"]


async def _in_the_chat(town, game, notes):
    answered = [(each.id,) for each in notes.chat if each.id]
    shown = [(each["id"],) for each in await town.all(None, f"games/{game}/chat/")]
    return _differences(f"{game}, chat", answered, [each for each in shown if each in answered])


async def _in_profiles(town, records):
    found, results, rated = [], defaultdict(list), defaultdict(list)
    for record in records:
        for user_id, score, rank in standings(record["players"]):
            results[user_id].append((record["id"], score, rank))
            if record["rated"]:
                rated[user_id, record["ruleset"]].append((record["id"],))
    for person in town.accounts:
        path = f"users/{person.name}"
        rows = await town.all(person, f"{path}/results/")
        listed = [(row["game"], row["score"], row["rank"]) for row in rows]
        found += _differences(f"{path}, results", results[person.id], listed)
        ratings = (await town.api(person, "GET", f"{path}/"))["ratings"]
        counted = [(ladder, each["games"]) for ladder, each in ratings.items()]
        played = {ladder: games for (user, ladder), games in rated.items() if user == person.id}
        expected = [(ladder, len(games)) for ladder, games in played.items()]
        found += _differences(f"{path}, rated games", expected, counted)
        for ladder, games in played.items():
            rows = await town.all(person, f"{path}/ratings/{ladder}/")
            found += _differences(f"{path}, {ladder}", games, [(row["game"],) for row in rows])
    return found


def _in_the_database(record, notes, stored):
    game = record["id"]
    people = [each for each in standings(record["players"]) if each[0]]
    expected = {
        "receipts": [_receipt(each) for each in notes.commands if each.changed_the_game],
        "results": people,
        "rated": [each[:1] for each in people if record["rated"]],
    }
    for table, rows in expected.items():
        yield from _differences(f"{game}, stored {table}", rows, stored[table].get(game, []))
    yield from _in_stored_chat(game, notes, stored["chat"].get(f"game.{game}", []))


def _receipt(command):
    answer = command.answer
    return answer["seq"], command.sender.id, answer["id"], answer["outcome"], answer.get("code", "")


def _in_stored_chat(game, notes, rows):
    def content(said):
        return said.author.id, said.body.get("text", ""), said.body.get("preset", "")

    answered = {each.id: (each.id, *content(each)) for each in notes.chat if each.id}
    known = [row for row in rows if row[0] in answered]
    yield from _differences(f"{game}, stored chat", answered.values(), known)
    others = Counter(tuple(row[1:]) for row in rows if row[0] not in answered)
    for each in others - Counter(content(said) for said in notes.chat if not said.id):
        yield f"{game}, stored chat: doubled or unknown {each}"
