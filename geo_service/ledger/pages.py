"""Pages: their URLs, titles and first tags."""

from typing import NamedTuple

from geo_service.ledger import changes
from renown.errors import NotFound
from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction


class Offer(NamedTuple):
    """The title and the tag that a rating brings to its page."""

    origin: int
    title: str | None
    tag_id: int | None


class Stored(NamedTuple):
    id: int
    has_title: bool
    tag_id: int | None
    unpublished: bool = False
    hidden: bool = False


def stored(reader: Reader, urls: list[str]) -> dict[str, Stored]:
    rows = reader.rows(
        """SELECT url, id, title IS NOT NULL, tag_id, import_id IN (SELECT id FROM pending_imports),
            EXISTS (SELECT 1 FROM hidden WHERE page_id = pages.id)
        FROM pages WHERE url IN ?""",
        urls,
    )
    return {url: Stored(*page) for url, *page in rows}


def take_in(transaction: Transaction, url: str, page: Stored | None, offer: Offer) -> Stored:
    """The page as a vote leaves it, which makes it if need be."""
    if page and not page.unpublished:
        if (offer.title and not page.has_title) or (offer.tag_id and not page.tag_id):
            consider(transaction, [(page.id, offer)])
        return Stored(page.id, page.has_title or bool(offer.title), page.tag_id or offer.tag_id)
    if page:  # The import that made this row may yet be abandoned, so the vote is first.
        transaction.execute("DELETE FROM pages WHERE id = ?", page.id)
    page_id = page.id if page else transaction.allocate("pages")
    transaction.add(
        "pages",
        id=page_id,
        url=url,
        title=offer.title,
        title_from=offer.origin,
        tag_id=offer.tag_id,
        tag_from=offer.origin,
    )
    return Stored(page_id, bool(offer.title), offer.tag_id)


def consider(transaction: Transaction, offers: list[tuple[int, Offer]]) -> None:
    """A page takes a title or a tag if it has none, or from a new version of the one it took."""
    take = "UPDATE pages SET {0} = ?, {1} = ? WHERE id = ? AND ({0} IS NULL OR {1} = ?)"
    for page_id, (origin, title, tag_id) in offers:
        if title and transaction.execute(
            take.format("title", "title_from"), title, origin, page_id, origin
        ):
            changes.log_retitle(transaction, page_id)
        if tag_id:
            transaction.execute(take.format("tag_id", "tag_from"), tag_id, origin, page_id, origin)


def id_of(reader: Reader, url: str) -> int:
    page_id: int | None = reader.value(
        """SELECT id FROM pages p
        WHERE url = ? AND NOT EXISTS (SELECT 1 FROM pending_imports i WHERE i.id = p.import_id)""",
        url,
    )
    if page_id is None:
        raise NotFound(f"no page has the url {url}", field="url")
    return page_id


def ids_of(reader: Reader, urls: list[str]) -> list[int]:
    return [page_id for (page_id,) in reader.rows("SELECT id FROM pages WHERE url IN ?", urls)]


def labels(reader: Reader, page_ids: list[int]) -> list[tuple[int, str, str]]:
    """Each page's id, URL and title."""
    return reader.rows("SELECT id, url, COALESCE(title, '') FROM pages WHERE id IN ?", page_ids)


def first_labels(reader: Reader, page_ids: list[int]) -> list[str]:
    """For each id a URL, a space and a title, or nothing if the page was retitled.

    A later title would outlive, in a shard, a restore that took it away.
    """
    rows = reader.rows(
        """SELECT id, url || ' ' || COALESCE(title, '') FROM pages
        WHERE id IN ? AND NOT EXISTS (SELECT 1 FROM retitled WHERE page_id = id)""",
        page_ids,
    )
    found: dict[int, str] = dict(rows)
    return [found.get(page_id, "") for page_id in page_ids]


def first_by_url(reader: Reader, page_ids: list[int], after: str, count: int) -> list[int]:
    # `|| ''` keeps the planner from walking the index of every URL in search of these few.
    sql = "SELECT id FROM pages WHERE id IN ? AND url || '' > ? ORDER BY url || '' LIMIT ?"
    return [page_id for (page_id,) in reader.rows(sql, page_ids, after, count)]


def tag_paths(reader: Reader, tag_ids: list[int]) -> list[tuple[int, str]]:
    """Tag 0 is none."""
    return [(0, ""), *reader.rows("SELECT id, path FROM tags WHERE id IN ?", tag_ids)]


def tags_in(reader: Reader, channel: str) -> list[int]:
    # "0" is the character after "/", so the range is every path below the channel.
    sql = "SELECT id FROM tags WHERE path = ? OR (path > ? AND path < ?)"
    return [tag_id for (tag_id,) in reader.rows(sql, channel, f"{channel}/", f"{channel}0")]
