"""Pages that begin after a row, not at a position, and so stay right while rows are added."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final, Generic, TypeVar

from django.core.exceptions import BadRequest
from django.core.signing import BadSignature, Signer
from django.db.models import Count, Model, Q, QuerySet

PAGE_SIZE: Final = 50

_T = TypeVar("_T")
_M = TypeVar("_M", bound=Model)


class BadCursorError(BadRequest):
    pass


@dataclass(frozen=True)
class Page(Generic[_T]):
    rows: list[_T]
    next_cursor: str | None
    is_first: bool = False


def page_of(rows: QuerySet[_M], cursor: str | None, size: int = PAGE_SIZE) -> Page[_M]:
    """The page after `cursor`. Order `rows` by columns that are never null, and together unique."""
    ordering = [str(name) for name in rows.query.order_by]
    signer = Signer(salt=f"{rows.model.__name__} {ordering}", sep=".")
    if cursor:
        rows = rows.filter(after(ordering, _read(signer, cursor)))
    found = list(rows[: size + 1])
    if len(found) <= size:
        return Page(found, None, not cursor)
    last = [str(getattr(found[size - 1], name.lstrip("-"))) for name in ordering]
    return Page(found[:size], signer.sign_object(last), not cursor)


def slice_of(rows: Iterable[_T], cursor: str | None) -> Page[_T]:
    """A page of what is worked out, such as standings. An iterator is read no further than that."""
    signer = Signer(salt="slice", sep=".")
    end = (_read(signer, cursor) if cursor else 0) + PAGE_SIZE
    found = list(islice(rows, end - PAGE_SIZE, end + 1))
    following = signer.sign_object(end) if len(found) > PAGE_SIZE else None
    return Page(found[:PAGE_SIZE], following, not cursor)


def _read(signer: Signer, cursor: str) -> Any:
    try:
        return signer.unsign_object(cursor)
    except BadSignature:
        raise BadCursorError from None


def after(ordering: Sequence[str], values: Sequence[Any]) -> Q:
    name, beyond = ordering[0].lstrip("-"), "lt" if ordering[0].startswith("-") else "gt"
    strictly = Q(**{f"{name}__{beyond}": values[0]})
    if len(ordering) == 1:
        return strictly
    # The first term is what lets the database seek in its index.
    return Q(**{f"{name}__{beyond}e": values[0]}) & (strictly | after(ordering[1:], values[1:]))


def add_ranks(
    rows: Sequence[Any], table: QuerySet[Any], by: str, *, from_the_top: bool = False
) -> None:
    """Give consecutive `rows` of `table` their `rank`. Equal values share one: 1, 1, 3.

    Those who are ahead have to be counted, unless the rows are known to be the table's first.
    """
    if not rows:
        return
    name, better = by.lstrip("-"), "gt" if by.startswith("-") else "lt"
    value = getattr(rows[0], name)
    if from_the_top:
        ahead, position = 0, sum(getattr(row, name) == value for row in rows)
    elif len(rows) == 1:
        ahead = position = table.filter(**{f"{name}__{better}": value}).count()
    else:
        counts = table.filter(**{f"{name}__{better}e": value}).aggregate(
            ahead=Count("pk", filter=~Q(**{name: value})), reached=Count("pk")
        )
        ahead, position = counts["ahead"], counts["reached"]
    ranks = {value: ahead + 1}
    for row in rows:
        position += getattr(row, name) != value
        row.rank = ranks.setdefault(getattr(row, name), position)
