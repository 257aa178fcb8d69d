"""Names that a release offered and Tercet no longer uses. Only `config.moved` leads here."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from allauth.account.views import LogoutView as LogoutView

from accounts.callers import Caller
from accounts.handshake import renew
from accounts.models import User
from games.learn import drills
from games.play import moves, sql
from games.play.messages import Result
from games.rules.step import Step
from tournaments.formats.registry import FORMATS
from tournaments.log.sentences import describe_pairings
from tournaments.models import Round

LARGEST_WHOLE_FILE = 200 * 1024 * 1024
LABELS = {
    each.key: (each.heading, each.description)
    for kind in FORMATS.values()
    for each in kind.tiebreaks
}


def is_still_valid(caller: Caller, headers: Mapping[str, str]) -> bool:
    return renew(caller, headers) is not None


def pairings_in_words(played: Round) -> str:
    return describe_pairings(played.pairings)


def answer(user: User, kind: str, cards: Sequence[str] | None) -> dict[str, Any] | None:
    try:
        return drills.show(user, kind) if cards is None else drills.claim(user, kind, cards)
    except drills.DrillError:
        return None


def receipts(keys: Collection[moves.CommandKey]) -> dict[moves.CommandKey, Result]:
    return moves.receipts_in(*sql.fetch_each(moves.receipts_query(keys)))


def append(steps: Sequence[tuple[Step, moves.CommandKey | None]]) -> None:
    sql.run(moves.appending(steps))


def run_for_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    sql.run(sql.Statement(statement, rows))
