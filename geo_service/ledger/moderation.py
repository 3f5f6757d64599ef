"""Hiding, retitling, voiding and erasing. None of them moves any credit."""

from collections.abc import Callable

from geo_service.ledger import changes, pages, pseudonyms, tallies
from geo_service.ledger.schema import INDEXED_PARTS, USERS
from renown.errors import NotFound
from service_kit.storage.connection import Reader
from service_kit.storage.database import Database, head_of
from service_kit.storage.writer import Transaction

TABLES_WITH_NAMES = "users", "notes", "events", "sessions"

_CORRECTED = 0
"""As a title's origin, it is that of no rating, so no import can replace the title."""


def hiding(database: Database, url: str, *, hidden: bool) -> Callable[[Transaction], bool]:
    """The write that hides or restores a page.

    Ratings are indexed by area first, which an import can fill in order. So every area is asked
    for the page, here, where that holds nobody up, and the write adds only those that came since.
    """
    with database.snapshot() as reader:
        page_id, asked_at = pages.id_of(reader, url), head_of(reader).position
        sql = "SELECT DISTINCT area FROM ratings WHERE area IN ? AND page_id = ? AND ({})"
        every_area = list(changes.stamps(reader, None))
        areas = [
            row
            for part in INDEXED_PARTS
            for row in reader.rows(sql.format(part), every_area, page_id)
        ]

    def write(transaction: Transaction) -> bool:
        hide = "INSERT INTO hidden VALUES (?) ON CONFLICT DO NOTHING"
        if not transaction.execute(
            hide if hidden else "DELETE FROM hidden WHERE page_id = ?", page_id
        ):
            return False
        newer = transaction.rows(
            """SELECT DISTINCT c.area FROM changes c CROSS JOIN ratings r WHERE c.position > ?
            AND r.id BETWEEN c.first_rating AND c.last_rating AND r.page_id = ?""",
            asked_at,
            page_id,
        )
        changes.log_rewrites(transaction, {area for (area,) in areas + newer})
        return True

    return write


def hidden_pages(reader: Reader, after_url: str, count: int) -> list[tuple[int, str, str]]:
    page_ids = [page_id for (page_id,) in reader.rows("SELECT page_id FROM hidden")]
    first = pages.first_by_url(reader, page_ids, after_url, count)
    return sorted(pages.labels(reader, first), key=lambda page: page[1])


def retitle(transaction: Transaction, url: str, title: str) -> bool:
    page_id = pages.id_of(transaction, url)
    before = transaction.value("SELECT title FROM pages WHERE id = ?", page_id)
    sql = "UPDATE pages SET title = ?, title_from = ? WHERE id = ?"
    transaction.execute(sql, title, _CORRECTED, page_id)
    changes.log_retitle(transaction, page_id)
    return bool(before != title)


def void_listed(transaction: Transaction, rating_ids: list[int]) -> int:
    known = transaction.rows("SELECT id FROM published WHERE id IN ?", rating_ids)
    if unknown := set(rating_ids).difference(rating_id for (rating_id,) in known):
        raise NotFound(f"no rating has the id {min(unknown)}", field="rating_ids")
    return void(transaction, rating_ids)


def void_all_of(transaction: Transaction, user: str) -> int:
    sql = "SELECT rating_id FROM user_ratings JOIN users ON id = user_id WHERE name = ?"
    return void(transaction, [rating_id for (rating_id,) in transaction.rows(sql, user)])


def void(transaction: Transaction, rating_ids: list[int]) -> int:
    """Voids those of the ratings that stand, and returns how many they are."""
    voided = transaction.rows(
        "SELECT id, area, page_id, period_id FROM standing WHERE id IN ? ORDER BY id", rating_ids
    )
    transaction.insert("voids", "rating_id", [row[:1] for row in voided])
    areas = [area for _, area, _, _ in voided]
    changes.log_rewrites(transaction, set(areas))
    tallies.take_back(transaction, areas, [page_id for _, _, page_id, vote in voided if vote])
    return len(voided)


def erase(transaction: Transaction, user: str) -> int:
    """The account and its entries stay, under a number that no name leads to any more."""
    voided = void_all_of(transaction, user)
    user_id = USERS.id_of(transaction, user) or 0
    pseudonym = pseudonyms.for_writing(transaction)(user)
    transaction.execute(
        """INSERT INTO tombstones VALUES (?, (SELECT COUNT(*) FROM accounts WHERE user_id = ?), ?)
        ON CONFLICT (pseudonym) DO UPDATE SET unreported_since = excluded.unreported_since,
        had_account = tombstones.had_account | excluded.had_account""",
        pseudonym,
        user_id,
        transaction.head.position,
    )
    for rows in (
        "notes WHERE rating_id IN (SELECT rating_id FROM user_ratings WHERE user_id = ?)",
        "user_ratings WHERE user_id = ?",
        "follows WHERE user_id = ?",
        "follows WHERE friend_id = ?",
        "users WHERE id = ?",
    ):
        transaction.execute(f"DELETE FROM {rows}", user_id)
    for table in "events", "sessions":
        transaction.execute(f"DELETE FROM {table} WHERE viewer = ?", pseudonym)
    return voided
