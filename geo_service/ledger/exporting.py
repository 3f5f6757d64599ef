"""Ratings as rows that another service can import."""

from service_kit.storage.connection import Reader, Row


def id_prefix(reader: Reader) -> str:
    """Tells this ledger's rows from any other's: the token of its first change is random."""
    token = reader.value("SELECT token FROM changes ORDER BY position LIMIT 1")
    return f"renown-{token or 0:x}-"


def last_id(reader: Reader) -> int:
    return reader.value("SELECT MAX(id) FROM ratings") or 0


def rows(reader: Reader, tagged: int, after_id: int, until_id: int, count: int) -> list[Row]:
    """Each row starts with the `tagged` and `after_id` from which to go on after it.

    Ratings with no tag come first: after a tagged one, an import would give them its tag.
    """
    first = reader.rows(
        f"""SELECT {int(tagged)}, r.id, p.url, r.lat, r.lon, p.title, t.path, r.bid, u.name,
            r.time_us
        FROM shown r JOIN pages p ON p.id = r.page_id
        LEFT JOIN tags t ON t.id = r.tag_id LEFT JOIN users u ON u.id = r.user_id
        WHERE r.tag_id IS {"NOT" if tagged else ""} NULL AND r.id > ? AND r.id <= ?
        ORDER BY r.id LIMIT ?""",
        after_id,
        until_id,
        count,
    )
    if tagged or len(first) == count:
        return first
    return first + rows(reader, 1, 0, until_id, count - len(first))
