"""Markets and their categories. The default market has no row until something is written to it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter

from renown.errors import Conflict, InvalidArgument, NotFound
from reputation_service.scale import Scale
from reputation_service.store import changes
from service_kit.storage.connection import Reader, Row
from service_kit.storage.writer import Transaction

MAX_MARKETS = 1000
MAX_CATEGORIES = 10_000

_SELECT = "SELECT id, name, low, high, feedback_count, live_version, edits, edits_considered"


@dataclass(frozen=True, slots=True)
class Market:
    id: int
    name: str
    scale: Scale
    feedback_count: int = 0
    live_version: int = 0
    edits: int = 0
    edits_considered: int = 0


DEFAULT = Market(0, "default", Scale())


def unknown(name: str) -> NotFound:
    return NotFound(
        f"there is no market named {name!r}: declare it, or record feedback in it", field="market"
    )


def find(reader: Reader, name: str) -> Market | None:
    return _stored(reader, name) or (DEFAULT if name == DEFAULT.name else None)


def get(reader: Reader, name: str) -> Market:
    if market := find(reader, name):
        return market
    raise unknown(name)


def every(reader: Reader) -> list[Market]:
    """By name."""
    stored = {row[0]: _market(row) for row in reader.rows(f"{_SELECT} FROM markets")}
    return sorted(({DEFAULT.id: DEFAULT} | stored).values(), key=attrgetter("name"))


def ensure(transaction: Transaction, name: str) -> Market:
    """The market, with a row to write to."""
    if market := _stored(transaction, name):
        return market
    market = DEFAULT
    if name != DEFAULT.name:
        if transaction.value("SELECT COUNT(*) FROM markets WHERE id > 0") + 1 >= MAX_MARKETS:
            raise _past_limit("market", name, f"there are {MAX_MARKETS:,} markets")
        market = Market(transaction.allocate("markets"), name, Scale())
    transaction.add("markets", id=market.id, name=name, **market.scale._asdict())
    changes.log_market(transaction, market.id)
    return market


def declare(transaction: Transaction, name: str, scale: Scale) -> Market:
    market = ensure(transaction, name)
    if scale != market.scale:
        check_declarable(market, scale)
        transaction.execute("UPDATE markets SET low = ?, high = ? WHERE id = ?", *scale, market.id)
        changes.log_market(transaction, market.id)
    return replace(market, scale=scale)


def check_declarable(market: Market, scale: Scale) -> None:
    if scale != market.scale and market.feedback_count:
        raise Conflict(
            f"the market {market.name!r} has feedback on a scale of {market.scale}, so its scale "
            f"cannot become {scale}: use another market",
            field="scale",
        )


def count_edits(transaction: Transaction, market_id: int, *, edits: int, growth: int) -> None:
    transaction.execute(
        "UPDATE markets SET edits = edits + ?, feedback_count = feedback_count + ? WHERE id = ?",
        edits,
        growth,
        market_id,
    )


def mark_considered(transaction: Transaction, market: Market) -> None:
    """The edits up to this reading of the market count toward no automatic refit."""
    sql = "UPDATE markets SET edits_considered = ? WHERE id = ? AND edits_considered < ?"
    transaction.execute(sql, market.edits, market.id, market.edits)


def make_live(transaction: Transaction, market_id: int, version: int) -> None:
    transaction.execute("UPDATE markets SET live_version = ? WHERE id = ?", version, market_id)
    changes.log_market(transaction, market_id)


def category_paths(reader: Reader, market_id: int) -> dict[int, str]:
    return dict(reader.rows("SELECT id, path FROM categories WHERE market_id = ?", market_id))


def intern_categories(
    transaction: Transaction, market_id: int, paths: Iterable[str]
) -> dict[str, int]:
    distinct = list(dict.fromkeys(paths))
    sql = "SELECT path, id FROM categories WHERE market_id = ? AND path IN ?"
    ids: dict[str, int] = dict(transaction.rows(sql, market_id, distinct))
    if new := [path for path in distinct if path not in ids]:
        sql = "SELECT COUNT(*) FROM categories WHERE market_id = ?"
        room = MAX_CATEGORIES - transaction.value(sql, market_id)
        if len(new) > room:
            raise too_many_categories(new[room])
        rows = list(enumerate(new, transaction.allocate("categories", len(new))))
        transaction.insert("categories", "id, path, market_id", [(*r, market_id) for r in rows])
        ids |= {path: category_id for category_id, path in rows}
    return ids


def too_many_categories(path: str) -> InvalidArgument:
    return _past_limit("category", path, f"the market has {MAX_CATEGORIES:,} categories")


def _past_limit(field: str, value: str, count: str) -> InvalidArgument:
    return InvalidArgument(
        f"{field} {value!r} is new, and {count}, which is the limit: use one of those",
        reason="LIMIT_EXCEEDED",
        field=field,
    )


def _stored(reader: Reader, name: str) -> Market | None:
    row = reader.row(f"{_SELECT} FROM markets WHERE name = ?", name)
    return _market(row) if row else None


def _market(row: Row) -> Market:
    return Market(row[0], row[1], Scale(*row[2:4]), *row[4:])
