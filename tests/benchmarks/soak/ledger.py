"""What the players sent and were told, to be compared with what the site has kept."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.benchmarks.soak.people import Person


@dataclass(slots=True)
class Command:
    sender: Person
    body: dict
    answer: dict

    @property
    def changed_the_game(self):
        return self.answer["outcome"] in ("ok", "wrong")


@dataclass(slots=True)
class Said:
    author: Person
    body: dict
    # Chat is never sent twice, so a message with no answer may be stored once or not at all.
    id: int | None = None


@dataclass
class GameNotes:
    commands: list[Command] = field(default_factory=list)
    chat: list[Said] = field(default_factory=list)
    # The players of its last view, as each socket was sent them.
    endings: set[tuple] = field(default_factory=set)


def standings(players):
    return tuple((each["user_id"], each["score"], each["rank"]) for each in players)


class Ledger:
    def __init__(self):
        self.games = defaultdict(GameNotes)
        self.counts = Counter()
        self.faults = []
        self.expects_trouble = False
        # By table, the moments at which it had a move carried out.
        self.played_at = defaultdict(list)
        self.longest_wait = 0

    def note_answer(self, game, command, sent_at):
        self.games[game].commands.append(command)
        self.counts[f"commands that were {command.answer['outcome']}"] += 1
        self.longest_wait = max(self.longest_wait, time.monotonic() - sent_at)
        if command.answer.get("code") == "server_error":
            self.faults.append(f"{game}: the server failed on {command.body}")

    def note_trouble(self, what):
        """Something that a kill explains, and nothing else does."""
        self.counts[what] += 1
        if not self.expects_trouble:
            self.faults.append(f"Before any kill, at {time.strftime('%X')}: {what}")

    def report(self):
        for what, count in sorted(self.counts.items()):
            print(f"{count:8,} {what}")
