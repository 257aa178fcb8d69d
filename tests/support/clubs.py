"""A club for tests in process, made through the API."""

from tests.support.events import Desk
from tests.support.inprocess import caller


class Clubhouse:
    """The first of `names` founds it, and the others join in their order."""

    def __init__(self, *names, **settings):
        self.founder = caller(names[0])
        body = {"name": "Tuesdays", "kind": "club"} | settings
        made = Desk.ok(self.founder.post("clubs/", body), 201)
        self.id, self.code = made["id"], made["code"]
        self.path, self.page = f"clubs/{self.id}/", f"/clubs/{self.id}/"
        for name in names[1:]:
            Desk.ok(self.join(caller(name)), 201)

    def join(self, player, code=None):
        return player.post(f"{self.path}members/", {"code": code or self.code})

    def set_role(self, name, role, by=None):
        return (by or self.founder).request("PATCH", f"{self.path}members/{name}/", {"role": role})

    def remove(self, name, by=None):
        return (by or self.founder).request("DELETE", f"{self.path}members/{name}/")

    def change(self, **settings):
        return self.founder.request("PATCH", self.path, settings)

    def roles(self, viewer=None):
        listed = (viewer or self.founder).all(f"{self.path}members/")
        return {each["username"]: each["role"] for each in listed}

    def event(self, names="", **settings):
        return Desk(self.founder, names, club=self.id, **settings)
