"""A club with a season, run through the API."""

from tests.support.events import Desk
from tests.support.inprocess import caller

ok = Desk.ok


def play_one_table(desk, scores):
    """Enters these names and gives them these scores, which ends the event. None is an absence."""
    for name in scores.keys() - desk.ids.keys():
        ok(desk.post("entries/", {"name": name}), 201)
    desk.start(list(scores))
    correct(desk, scores)
    return desk


def correct(desk, scores):
    [table] = desk.round["tables"]
    names = {entry: name for name, entry in desk.ids.items()}
    ok(desk.result(table, *(scores[names[entry]] for entry in table["entries"])))


class League:
    def __init__(self, organiser, club=None, **season):
        self.organiser = organiser
        if club is None:
            made = ok(organiser.post("clubs/", {"name": "Card Sharps", "kind": "club"}), 201)
            club, self.code = made["id"], made["code"]
        self.club, self.club_path = club, f"clubs/{club}/"
        body = {"name": "Spring", "points": [10, 7, 5, 3, 1]} | season
        self.id = ok(organiser.post(f"{self.club_path}seasons/", body), 201)["id"]
        self.path = f"{self.club_path}seasons/{self.id}/"

    def member(self, name):
        joiner = caller(name)
        ok(joiner.post(f"{self.club_path}members/", {"code": self.code}), 201)
        return joiner

    def desk(self, names="", **settings):
        """By default one round at one table, so that its scores are its standings."""
        usual = {"club": self.club, "season": self.id, "rounds": 1, "table_size": 6}
        return Desk(self.organiser, names, **usual | settings)

    def night(self, scores, **settings):
        return play_one_table(self.desk(**settings), scores)

    def change(self, **values):
        return self.organiser.request("PATCH", self.path, values)

    @property
    def rows(self):
        return self.organiser.all(f"{self.path}standings/")

    @property
    def table(self):
        return [(row["rank"], row["name"], round(row["points"], 2)) for row in self.rows]

    @property
    def champions(self):
        return [each["name"] for each in ok(self.organiser.get(self.path))["champions"]]

    def player(self, name):
        [found] = [row["player_id"] for row in self.rows if row["name"] == name]
        return found

    def move(self, action, player, by=None, **body):
        return (by or self.organiser).post(f"{self.club_path}players/{player}/{action}/", body)
