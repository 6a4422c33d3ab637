"""A whole match's rows, out of the database and into it, in pages that keep nobody waiting."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Text, bindparam, insert, select, tuple_, type_coerce
from sqlmodel import SQLModel, col

from campaigns.store.database import Database
from campaigns.store.tables import LogRow, OrderSheet, Snapshot

_PAGE_BYTES = 256 * 1024
_PAGE_ROWS = 100

Pages = AsyncIterator[Sequence[tuple[Any, ...]]]


def log_pages(database: Database, match_id: int, last_id: int) -> Pages:
    """Each entry, as its JSON."""
    wanted = (col(LogRow.match_id) == match_id) & (col(LogRow.id) <= last_id)
    return _pages(database, wanted, [LogRow.id], [type_coerce(LogRow.entry, Text)])


def snapshot_pages(database: Database, match_id: int) -> Pages:
    """Each snapshot's parent, and then the fields of its `SavedState`."""
    columns = [Snapshot.parent, Snapshot.format, Snapshot.rules_version, Snapshot.state]
    return _pages(database, col(Snapshot.match_id) == match_id, [Snapshot.number], columns)


def sheet_pages(database: Database, match_id: int) -> Pages:
    """Each sheet's turn, seat and orders."""
    key = [OrderSheet.turn, OrderSheet.seat]
    return _pages(database, col(OrderSheet.match_id) == match_id, key, [*key, OrderSheet.orders])


async def _pages(
    database: Database, wanted: ColumnElement[bool], key: Sequence[Any], columns: Sequence[Any]
) -> Pages:
    labelled = (part.label(f"key_{number}") for number, part in enumerate(key))
    whole = select(*labelled, *columns).where(wanted).order_by(*key)
    query, limit = whole, 1
    while True:
        async with database.reader.connect() as connection:
            rows: Sequence[Row[Any]] = (await connection.execute(query.limit(limit))).all()
        if not rows:
            return
        yield [tuple(row[len(key) :]) for row in rows]
        query = whole.where(tuple_(*key) > tuple_(*rows[-1][: len(key)]))
        limit = min(2 * limit, _PAGE_ROWS, 1 + _PAGE_BYTES // max(map(_weight, rows)))


async def insert_rows(
    database: Database, table: type[SQLModel], match_id: int, rows: Iterable[dict[str, Any]]
) -> None:
    """A log row's `entry` is given as JSON. Each page is a transaction of its own."""
    statement = insert(table).values(match_id=match_id)
    if table is LogRow:
        statement = statement.values(entry=bindparam("entry", type_=Text))
    for page in _in_pages(rows):
        async with database.writer.begin() as connection:
            await connection.execute(statement, page)


def _in_pages(rows: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    page, weight = [], 0
    for row in rows:
        page.append(row)
        weight += _weight(row.values())
        if weight >= _PAGE_BYTES or len(page) == _PAGE_ROWS:
            yield page
            page, weight = [], 0
    if page:
        yield page


def _weight(values: Iterable[object]) -> int:
    return 1 + sum(len(value) for value in values if isinstance(value, str | bytes))
