"""Pages of feedback and of workers."""

from reputation_service.store.rows import SELECT_STORED, Stored
from service_kit.paging import Cursor
from service_kit.storage.connection import Reader, Row

_END = 2**63 - 1


def cursor_after(row: Stored) -> Cursor:
    return row.worker_id, row.feedback.time_us, row.arrival


def of_worker(
    reader: Reader, market_id: int, worker: str, after: Cursor | None, limit: int
) -> list[Stored]:
    """Latest first."""
    return _page(
        reader,
        "worker_id = (SELECT id FROM people WHERE name = ?) AND (time_us, arrival) < (?, ?)",
        "time_us DESC, arrival DESC",
        (market_id, worker, *(after[1:] if after else (_END, _END)), limit),
    )


def of_market(reader: Reader, market_id: int, after: Cursor | None, limit: int) -> list[Stored]:
    """Each worker's in the order of their history, which an import therefore keeps."""
    after = after or (0, 0, 0)
    return _page(
        reader,
        "worker_id >= ? AND (worker_id, time_us, arrival) > (?, ?, ?)",
        "worker_id, time_us, arrival",
        (market_id, after[0], *after, limit),
    )


def workers(reader: Reader, market_id: int, prefix: str, after: str, limit: int) -> list[Row]:
    """Names, each with the count and the average of their scores."""
    theirs = "FROM standing WHERE market_id = ? AND worker_id = p.id"
    return reader.rows(
        f"""SELECT name, (SELECT COUNT(*) {theirs}), (SELECT AVG(score) {theirs}) FROM people p
        WHERE name >= ? AND name <> ? AND name < ? AND EXISTS (SELECT 1 {theirs})
        ORDER BY name LIMIT ?""",
        *(market_id, market_id, max(prefix, after), after, prefix + "\U0010ffff", market_id, limit),
    )


def _page(reader: Reader, condition: str, order: str, parameters: Row) -> list[Stored]:
    # Cut first, so that names are looked up for one page and not for a whole history.
    page = f"SELECT * FROM standing WHERE market_id = ? AND {condition} ORDER BY {order} LIMIT ?"
    rows = reader.rows(f"{SELECT_STORED} FROM ({page}) f ORDER BY {order}", *parameters)
    return list(map(Stored.of, rows))
