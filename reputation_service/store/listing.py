"""Pages of feedback, in the columns of `SELECT_STORED`, and of workers."""

from reputation_service.store.rows import SELECT_STORED, Stored
from service_kit.paging import Cursor
from service_kit.storage.connection import Reader, Row

_END = 2**63 - 1


def cursor_after(row: Row) -> Cursor:
    last = Stored.of(row)
    return last.worker_id, last.feedback.time_us, last.arrival


def of_worker(
    reader: Reader, market_id: int, worker: str, after: Cursor | None, limit: int
) -> list[Row]:
    """Latest first."""
    return _page(
        reader,
        "worker_id = (SELECT id FROM people WHERE name = ?) AND (time_us, arrival) < (?, ?)",
        "time_us DESC, arrival DESC",
        (market_id, worker, *(after[1:] if after else (_END, _END)), limit),
    )


def of_market(reader: Reader, market_id: int, after: Cursor | None, limit: int) -> list[Row]:
    """Each worker's in the order of their history, which an import therefore keeps."""
    after = after or (0, 0, 0)
    return _page(
        reader,
        "worker_id >= ? AND (worker_id, time_us, arrival) > (?, ?, ?)",
        "worker_id, time_us, arrival",
        (market_id, after[0], *after, limit),
    )


def workers(reader: Reader, market_id: int, prefix: str, after: str, limit: int) -> list[Row]:
    """Names, each with the count and the average of their scores. Read in a snapshot."""
    page = reader.rows(
        """SELECT name, worker_id FROM rosters r
        WHERE market_id = ? AND name >= ? AND name <> ? AND name < ? AND (
            SELECT 1 FROM standing WHERE market_id = r.market_id AND worker_id = r.worker_id LIMIT 1
        ) = 1 ORDER BY name LIMIT ?""",
        *(market_id, max(prefix, after), after, prefix + "\U0010ffff", limit),
    )
    tallies = reader.rows(
        """SELECT worker_id, COUNT(*), AVG(score) FROM standing
        WHERE market_id = ? AND worker_id IN ? GROUP BY worker_id""",
        market_id,
        [worker_id for _, worker_id in page],
    )
    tally_of = {worker_id: tally for worker_id, *tally in tallies}
    return [(name, *tally_of[worker_id]) for name, worker_id in page]


def roster(reader: Reader, market_id: int, after: str, limit: int) -> list[str]:
    """Names in order, among them any whose feedback has all been deleted."""
    sql = "SELECT name FROM rosters WHERE market_id = ? AND name > ? ORDER BY name LIMIT ?"
    return [name for (name,) in reader.rows(sql, market_id, after, limit)]


def _page(reader: Reader, condition: str, order: str, parameters: Row) -> list[Row]:
    # Cut first, so that names are looked up for one page and not for a whole history.
    page = f"SELECT * FROM standing WHERE market_id = ? AND {condition} ORDER BY {order} LIMIT ?"
    return reader.rows(f"{SELECT_STORED} FROM ({page}) f ORDER BY {order}", *parameters)
