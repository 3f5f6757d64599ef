"""Whom a user follows, and what they have rated."""

from collections.abc import Sequence
from typing import NamedTuple

from geo_service.ledger import pages
from geo_service.ledger.schema import USERS
from renown.errors import InvalidArgument
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction

MAX_FRIENDS = 10_000


class Bookmark(NamedTuple):
    rating_id: int
    url: str
    title: str
    tag: str
    lat: float
    lon: float
    bid: int
    note: str
    time_us: int


def follow(transaction: Transaction, user: str, friend: str) -> bool:
    ids = USERS.intern_all(transaction, [user, friend])
    added = transaction.execute(
        "INSERT INTO follows VALUES (?, ?) ON CONFLICT DO NOTHING", ids[user], ids[friend]
    )
    if transaction.value("SELECT COUNT(*) FROM follows WHERE user_id = ?", ids[user]) > MAX_FRIENDS:
        raise InvalidArgument(
            f"a user may follow {MAX_FRIENDS:,} others: unfollow someone first",
            reason="LIMIT_EXCEEDED",
            field="friend",
        )
    return bool(added)


def unfollow(transaction: Transaction, user: str, friend: str) -> bool:
    ids = USERS.ids_of(transaction, [user, friend])
    sql = "DELETE FROM follows WHERE user_id = ? AND friend_id = ?"
    return bool(transaction.execute(sql, ids.get(user, 0), ids.get(friend, 0)))


def friends(reader: Reader, user: str, after: str, count: int) -> list[str]:
    # `|| ''` keeps the planner from walking the index of every name in search of these few.
    rows = reader.rows(
        """SELECT name FROM follows JOIN users ON id = friend_id
        WHERE user_id = ? AND name || '' > ? ORDER BY name || '' LIMIT ?""",
        USERS.id_of(reader, user) or 0,
        after,
        count,
    )
    return [name for (name,) in rows]


def bidders(reader: Reader, users: Sequence[str], friends_of: str | None) -> list[int] | None:
    """The ids of the users who pass both filters, in order. None is everyone."""
    named = set(USERS.ids_of(reader, users).values()) if users else None
    if friends_of is None:
        return None if named is None else sorted(named)
    sql = "SELECT friend_id FROM follows JOIN users ON id = user_id WHERE name = ?"
    followed = {friend_id for (friend_id,) in reader.rows(sql, friends_of)}
    return sorted(followed if named is None else followed & named)


def bookmarks(
    reader: Reader, user: str, channel: str, before_id: int, count: int
) -> list[Bookmark]:
    rows = reader.rows(
        f"""SELECT r.id, p.url, COALESCE(p.title, ''), COALESCE(t.path, ''), r.lat, r.lon, r.bid,
            COALESCE(n.note, ''), r.time_us
        FROM user_ratings m CROSS JOIN shown r JOIN pages p ON p.id = r.page_id
        LEFT JOIN tags t ON t.id = r.tag_id LEFT JOIN notes n ON n.rating_id = r.id
        WHERE r.id = m.rating_id AND m.user_id = ? AND m.rating_id < ?
        {"AND r.tag_id IN ?" if channel else ""} ORDER BY m.rating_id DESC LIMIT ?""",
        USERS.id_of(reader, user) or 0,
        before_id,
        *([pages.tags_in(reader, channel)] if channel else []),
        count,
    )
    return [Bookmark(*row) for row in rows]
