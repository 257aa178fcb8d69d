import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain


def csv_chunks(
    header: Sequence[str], batches: Iterable[Iterable[Sequence[object]]]
) -> Iterator[bytes]:
    """A CSV file, a chunk for each batch of rows.

    It starts with the byte order mark that makes Excel read UTF-8. Text that a spreadsheet would
    run as a formula gets an apostrophe before it.
    """
    for index, rows in enumerate(chain([[header]], batches)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_as_text, row) for row in rows)
        yield text.getvalue().encode("utf-8" if index else "utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
