"""Which of a roster's names are members of the event's club. Only an organiser's answer decides."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User, name_key
from config.common.direction import isolated
from config.common.turns import in_turns
from tournaments import player_ids
from tournaments.clubs import access, entrants
from tournaments.clubs.entrants import Entrant
from tournaments.clubs.models import Member
from tournaments.models import Entry, Tournament, new_player_id
from tournaments.roster import Fault, Roster, RosterError
from tournaments.roster.likeness import spellings, turned_round


class Answer(NamedTuple):
    """Who a row is. An empty username says that it is no member."""

    row: int
    username: str
    # If it is given, the answer holds only while the row gives the name with this `Match.stamp`.
    stamp: int | None = None


class Answers(NamedTuple):
    given: Sequence[Answer] = ()
    # Whether a row with no answer is the member who is suggested for it.
    accepts_suggestions: bool = False


@dataclass
class Match:
    row: int
    name: str
    candidates: list[Entrant]
    suggested: Entrant | None = None
    answer: str | None = None
    member: Entrant | None = None
    fault: str = ""

    @property
    def stamp(self) -> int:
        return zlib.crc32(self.name.encode())

    @property
    def refused(self) -> list[Entrant]:
        return [] if self.answer is None else [e for e in self.candidates if e != self.member]


class Matching:
    def __init__(
        self, event: Tournament, organiser: User | None, roster: Roster, answers: Answers
    ) -> None:
        self._event, self._organiser, self.read = event, organiser, roster
        self.members = entrants.of(event, organiser)
        rows = in_turns(zip(roster.rows, roster.names, strict=True))
        self.matches = (
            _Directory(event, self.members).matches(rows)
            if self.members
            else [Match(row, name, []) for row, name in rows]
        )
        self._take(answers)

    @property
    def found(self) -> list[Match]:
        return [match for match in self.matches if match.candidates]

    @property
    def others(self) -> list[Match]:
        return [match for match in self.matches if not match.candidates]

    @property
    def has_answers_for_others(self) -> bool:
        return any(match.answer for match in self.others)

    @property
    def to_enter(self) -> list[Match]:
        return [each for each in self.matches if not (each.member and each.member.is_entered)]

    @property
    def people(self) -> list[User | str]:
        return [each.member.user if each.member else each.name for each in self.to_enter]

    @property
    def roster(self) -> Roster:
        """The roster without the members who are entered already."""
        faults = [
            Fault(each.row, _("%(name)s is entered already.") % {"name": each.member.user.name})
            for each in self.matches
            if each.member and each.member.is_entered
        ]
        return replace(
            self.read,
            names=[each.name for each in self.to_enter],
            rows=[each.row for each in self.to_enter],
            faults=sorted(self.read.faults + faults),
        )

    def check(self) -> None:
        for match in self.matches:
            if match.fault:
                raise _bad_answer(match.row, match.fault)

    def remember(self, added: Sequence[Entry]) -> None:
        """Makes the answers last. `added` are the new entries for `people`, in a locked event."""
        for match, entry in zip(self.to_enter, added, strict=True):
            # A season would follow the name to the very account that was refused.
            if entry.player in [player_ids.of_account(each.user.pk) for each in match.refused]:
                entry.player = self._player_by_name(entry)
                entry.save(update_fields=["player"])
        if access.leads(self._event.club, self._organiser):
            for match in self.matches:
                self._learn_name(match)

    def _player_by_name(self, entry: Entry) -> str:
        usual = player_ids.of_name(self._event.club, entry.name)
        return new_player_id() if self._event.entries.filter(player=usual).exists() else usual

    def _learn_name(self, match: Match) -> None:
        members, name = Member.objects.filter(club=self._event.club), _unnumbered(match.name)
        if match.suggested in match.refused and spellings(name) & spellings(
            match.suggested.known_as
        ):
            members.filter(user=match.suggested.user).update(name="")
        if match.member and name not in (match.member.known_as, match.member.username):
            members.filter(user=match.member.user).update(name=name)

    def _take(self, answers: Answers) -> None:
        by_row = {match.row: match for match in self.matches}
        for row, username, stamp in answers.given:
            if row in by_row and stamp in (None, by_row[row].stamp):
                by_row[row].answer = username.strip()
            elif stamp is None and row not in {fault.row for fault in self.read.faults}:
                raise _bad_answer(row, _("There is no name."))
        by_username = {each.user.name_key: each for each in self.members}
        rows: dict[Entrant, int] = {}
        for match in self.matches:
            if not match.answer:
                continue
            if (member := by_username.get(name_key(match.answer))) is None:
                detail = _("This club has no member called “%(name)s”.")
                match.fault = detail % {"name": isolated(match.answer[:40])}
            elif rows.setdefault(member, match.row) != match.row:
                detail = _("%(name)s is a duplicate of row %(row)d.")
                match.fault = detail % {"name": isolated(member.username), "row": rows[member]}
            else:
                match.member = member
        for match in self.matches if answers.accepts_suggestions else ():
            if match.answer is None and match.suggested not in rows:
                match.member = match.suggested


class _Directory:
    """The members, by every spelling of every name that they have had in the club."""

    def __init__(self, event: Tournament, members: Sequence[Entrant]) -> None:
        self._members: dict[str, set[Entrant]] = defaultdict(set)
        for member in members:
            for spelling in spellings(member.username) | spellings(member.known_as):
                self._members[spelling].add(member)
        by_player = {player_ids.of_account(each.user.pk): each for each in members}
        by_name = Entry.objects.filter(player_ids.WITHOUT_ACCOUNT, tournament__club=event.club)
        tied, strangers = set[str](), set[str]()
        for name, player in by_name.order_by().values_list("name", "player").distinct():
            (tied if player in by_player else strangers).update(spellings(name))
            for spelling in spellings(name) if player in by_player else ():
                self._members[spelling].add(by_player[player])
        # Names that the seasons know both as a member's and as somebody else's.
        self._shared = tied & strangers

    def matches(self, rows: Iterable[tuple[int, str]]) -> list[Match]:
        """Nobody is suggested for a name that two members have, or who fits two of the rows."""
        matches, fitting = [], Counter[Entrant]()
        for row, name in rows:
            plain = _unnumbered(name)
            same, alike = self._called(spellings(plain)), self._called(turned_round(plain))
            is_sure = len(same) == 1 and plain == name and not self._shared & spellings(name)
            candidates = same + [each for each in alike if each not in same]
            matches.append(Match(row, name, candidates, same[0] if is_sure else None))
            fitting.update(same)
        for match in matches:
            if match.suggested and fitting[match.suggested] > 1:
                match.suggested = None
        return matches

    def _called(self, spelt: set[str]) -> list[Entrant]:
        found = {member for spelling in spelt for member in self._members.get(spelling, ())}
        return sorted(found, key=lambda member: member.user.name_key)


def _unnumbered(name: str) -> str:
    """Without the number that a roster gives to the second of two namesakes."""
    return re.sub(r" \(\d+\)$", "", name)


def _bad_answer(row: int, detail: str) -> RosterError:
    return RosterError(_("Row %(row)s: %(detail)s") % {"row": row, "detail": detail}, "bad_member")
