"""Whole events on the formats alone, and an organiser at the API."""

from dataclasses import replace

from tournaments.formats import knockout
from tournaments.formats.event import Event
from tournaments.formats.registry import FORMATS
from tournaments.formats.tables import Seat, ranks_by


def new_event(kind, entries, size=2, final=0, rounds=None):
    seeds = list(range(1, entries + 1))
    rounds = rounds or FORMATS[kind].suggested_rounds(entries)
    return Event(kind, size, rounds, final, seeds, set(seeds))


def play_round(event, paired, generator, absence=0.0):
    """The event after random results, with ties."""
    played = []
    for table in paired:
        if not table.finished:
            came = [entry for entry in table.entries if generator.random() >= absence]
            scores = {entry: generator.randrange(4) for entry in came}
            ranks = ranks_by(scores)
            cut = knockout.cut(ranks, knockout.places_at(len(table.seats), len(paired)))
            through = cut.through + generator.sample(cut.tied, cut.places)
            seats = (Seat(e, scores.get(e, 0), ranks.get(e), e in through) for e in table.entries)
            table = table._replace(seats=tuple(seats), finished=True)
        played.append(table)
    stage = "knockout_rounds" if event.is_in_knockout else "rounds"
    return replace(event, **{stage: [*getattr(event, stage), played]})


def games(desk):
    return [table["game"] for table in desk.all("rounds/")[-1]["tables"]]


def beat(winner, loser, game):
    winner.take_sets(game)
    assert loser.send(game, "resign")["outcome"] == "ok"


class Desk:
    """Entries go by their names here, and by their ids at the API."""

    def __init__(self, caller, names="", **settings):
        self.caller = caller
        body = {"name": "Club night", "format": "swiss", "ruleset": "classic", "venue": "table"}
        self.id = self.ok(caller.post("tournaments/", body | settings), 201)["id"]
        self.path = f"tournaments/{self.id}/"
        for name in names:
            self.ok(self.post("entries/", {"name": name}), 201)

    @staticmethod
    def ok(response, status=200):
        assert response.status_code == status, response.content
        return response.json()

    def post(self, path, body=None):
        return self.caller.post(self.path + path, body)

    def all(self, path):
        return self.caller.all(self.path + path)

    def seat(self, *players):
        for player in players:
            self.ok(player.post(f"{self.path}entries/", {}), 201)

    @property
    def event(self):
        return self.ok(self.caller.get(self.path))

    @property
    def ids(self):
        return {entry["name"]: entry["id"] for entry in self.all("entries/")}

    @property
    def statuses(self):
        return {entry["name"]: entry["status"] for entry in self.all("entries/")}

    def start(self, *tables, **byes):
        """Returns the tables by their names joined."""
        ids = self.ids
        body = {
            "tables": [{"entries": [ids[name] for name in table]} for table in tables],
            "byes": [{"entry": ids[name], "points": points} for name, points in byes.items()],
        }
        self.round = self.ok(self.post("rounds/", body), 201)
        names = {entry: name for name, entry in ids.items()}
        self.tables = {"".join(map(names.get, t["entries"])): t for t in self.round["tables"]}
        return list(self.tables)

    def result(self, table, *scores, winners=""):
        """A score of None is an absence."""
        table = self.tables[table] if isinstance(table, str) else table
        by_entry = dict(zip(table["entries"], scores, strict=True))
        body = {
            "scores": {entry: score for entry, score in by_entry.items() if score is not None},
            "absent": [entry for entry, score in by_entry.items() if score is None],
            "winners": [self.ids[name] for name in winners],
        }
        return self.caller.request("PUT", f"{self.path}tables/{table['id']}/result/", body)

    def play(self, byes=None, **results):
        """A round by hand, such as `play(AB=(3, 1), byes={"C": 0.5})`."""
        self.start(*results, **byes or {})
        for table, scores in results.items():
            self.ok(self.result(table, *scores))

    def take_back(self):
        number = len(self.all("rounds/"))
        assert self.caller.request("DELETE", f"{self.path}rounds/{number}/").status_code == 204

    def withdraw(self, name):
        return self.post(f"entries/{self.ids[name]}/withdraw/")

    def standings(self, *tiebreaks):
        return [
            (row["rank"], row["name"], row["points"], *(row["tiebreaks"][t] for t in tiebreaks))
            for row in self.all("standings/")
        ]
