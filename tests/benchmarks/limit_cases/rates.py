"""Rate limits. Most count a request that is then turned down too, which keeps these cases quick."""

from websockets.exceptions import InvalidStatus

from tests.benchmarks.filling import new_users
from tests.benchmarks.limit_cases import files, values
from tests.benchmarks.limit_cases.scenes import EVENT
from tests.benchmarks.limit_cases.trying import Answer, Rate


def get(address):
    return lambda scene, _used: scene.get(address)


def post(address, body=None, method="POST"):
    return lambda scene, _used: scene.post(address, body, method)


def to_somebody_new(address, key, body):
    return lambda scene, _used: scene.post(address, body | {key: new_users(1)[0].username})


def connecting(scene, _used):
    def send(socket):
        try:
            with socket:
                return Answer(True, "")
        except InvalidStatus as refusal:
            return Answer(False, refusal.response.body.decode())

    return lambda socket=scene.new_socket(): send(socket)  # noqa: B008


CASES = [
    Rate("new sockets a minute", 1200, connecting, by_worker=True),
    Rate("REST requests a minute", 1200, get("site/")),
    Rate("commands in 5 s", 100, post("queue/classic/", method="DELETE")),
    Rate("exports a minute", 30, get("games/export/?player=nobody")),
    Rate("downloads in 10 minutes", 10, get("/accounts/data/")),
    Rate("new events an hour", 120, post("tournaments/", EVENT)),
    Rate("rosters in 5 minutes", 120, post("tournaments/{event}/roster/?preview=true", b"Ada")),
    Rate("club codes in 10 minutes", 400, get("clubs/codes/AAAAAAA/")),
    Rate("event codes in 10 minutes", 300, get("/tournaments/?code=AAAAAA")),
    Rate("wrong slips a minute", 300, get("/s/CDFHJKMNPRTV")),
    Rate("new clubs an hour", 60, post("clubs/", values.CLUB)),
    Rate("club changes in 5 minutes", 300, post("clubs/{club}/", {"name": "B"}, "PATCH")),
    Rate("pupils' keys a minute", 600, post("pupils/login/", {"key": "CDFHJKMNPRTV"})),
    Rate("chat messages in 30 s", 15, post("games/{game}/chat/", {"text": "Hello"})),
    Rate("reports an hour", 12, to_somebody_new("reports/", "username", {"reason": "Rude"})),
    Rate("challenges a minute", 25, to_somebody_new("challenges/", "to", {"ruleset": "classic"})),
    Rate("follows a minute", 90, post("users/{other}/follow/", method="PUT")),
    Rate("new games a minute", 60, post("games/", {"ruleset": "classic"})),
    Rate("rules checked a minute", 180, post("rulesets/", values.RULESET)),
    Rate("new guests in 10 minutes", 600, post("guests/"), source="127.0.0.2"),
    Rate("frames in 5 s", 100, lambda scene, _used: files.ping(scene, 0)),
]
