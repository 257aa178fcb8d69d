"""Limits on what one request says: lengths of text, numbers, and the keys of a ruleset."""

from games.rules.cards import PROPERTIES
from tests.benchmarks.limit_cases.scenes import EVENT, SEASON, new_name
from tests.benchmarks.limit_cases.trying import Value

BIGGEST = {name: list(values) for name, values in PROPERTIES.items()}
FIVE = {"orientation": BIGGEST["orientation"]}
CLUB = {"name": "Sharps", "kind": "club"}
RULESET = {"name": "Mine", "rules": {}}
PUZZLE, MEMORY = {"play": "puzzle"}, {"play": "memory"}
ONLINE = EVENT | {"venue": "online"}


def text(name, most, address, key, body=()):
    return Value(name, most, lambda s, n: s.post(address, {**dict(body), key: "x" * n}), far=60_000)


def setting(key, most, body=ONLINE):
    return Value(f"an event's {key}", most, lambda s, n: s.post("tournaments/", body | {key: n}))


def rule(key, most, keys=(), kind=""):
    def prepare(scene, amount):
        return scene.post("games/", {"ruleset": "classic", "rules": {**dict(keys), key: amount}})

    return Value(f"the rule {key}{kind}", most, prepare, far=10**12 * (not kind))


def points(scene, each):
    return scene.post("clubs/{club}/seasons/", SEASON | {"points": each})


def report(scene, length):
    return scene.post("reports/", {"username": scene.other.username, "reason": "x" * length})


def mute(scene, hours):
    assert report(scene, 5)().is_success
    [made] = scene.other.reports_received.all()
    body = {"measure": "mute", "hours": hours}
    return scene.as_staff().post(f"reports/{made.pk}/decision/", body)


CASES = [
    text("a chat message", 300, "games/{game}/chat/", "text"),
    text("a club's name", 80, "clubs/", "name", CLUB),
    text("a club's description", 1000, "clubs/", "description", CLUB),
    text("an event's name", 80, "tournaments/", "name", EVENT),
    text("an event's description", 1000, "tournaments/", "description", EVENT),
    text("an entry's name", 60, "tournaments/{event}/entries/", "name"),
    text("a season's name", 80, "clubs/{club}/seasons/", "name", SEASON),
    text("a ruleset's name", 60, "rulesets/", "name", RULESET),
    text("a ruleset's description", 300, "rulesets/", "description", RULESET),
    Value("a report's reason", 500, report, far=60_000),
    Value(
        "a username",
        30,
        lambda s, n: s.as_staff().form("/accounts/bulk/", names=new_name().ljust(n, "x")),
        says="30 characters",
        far=1_000_000,
    ),
    Value("a command's id", 64, lambda s, n: s.command("start", id="x" * n), far=60_000),
    Value("a countdown", 600, lambda s, n: s.command("start", countdown=n), says="<= 600"),
    Value(
        "a handicap",
        30,
        lambda s, n: s.command("handicap", seat=0, seconds=n),
        says="<= 30",
        stores=False,
    ),
    Value("hours of a mute", 720, mute),
    Value("a season's places", 256, lambda s, n: points(s, [1] * n), far=20_000),
    Value("a season's points", 10_000, lambda s, n: points(s, [n])),
    setting("table_size", 6),
    setting("rounds", 30),
    setting("game_minutes", 120),
    setting("max_entries", 2048),
    setting("deals", 10, ONLINE | {"format": "time_trial"}),
    setting("minutes", 31 * 24 * 60, ONLINE | {"format": "time_trial"}),
    rule("max_players", 100),
    rule("time_limit", 26 * 3600),
    rule("extra", 12),
    rule("penalty", 100),
    rule("call_seconds", 120),
    rule("pack_size", 768, {"pack": BIGGEST}),
    rule("sets", 60, PUZZLE | {"table": 27}),
    rule("tables", 20, PUZZLE),
    rule("wrong_seconds", 600, PUZZLE),
    rule("turn_seconds", 300, MEMORY),
    rule("show_seconds", 120, MEMORY),
    rule("table", 81, {"pack": BIGGEST}, ", sets of 3"),
    rule("table", 64, {"match": "ultra"}, ", sets of 4"),
    rule("table", 24, {"pack": FIVE, "match": "ghost"}, ", sets of 6"),
    rule("table", 27, PUZZLE | {"sets": 36}, ", a puzzle"),
    rule("pack_size", 81, MEMORY | {"pack": BIGGEST}, ", memory of 3"),
    rule("pack_size", 64, MEMORY | {"match": "ultra"}, ", memory of 4"),
    rule("pack_size", 18, MEMORY | {"match": "ghost"}, ", memory of 6"),
    rule("time_limit", 2000, MEMORY | {"turn_seconds": 1}, ", memory"),
]
