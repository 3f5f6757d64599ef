"""Tables that give each distinct text a number, so that entries hold no text of their own."""

from collections.abc import Iterable
from dataclasses import dataclass

from service_kit.storage.connection import Reader
from service_kit.storage.writer import Transaction


@dataclass(frozen=True)
class Names:
    """A table of (id, `column`), with the column unique."""

    table: str
    column: str = "name"

    def id_of(self, reader: Reader, name: str) -> int | None:
        found: int | None = reader.value(
            f"SELECT id FROM {self.table} WHERE {self.column} = ?", name
        )
        return found

    def ids_of(self, reader: Reader, names: Iterable[str]) -> dict[str, int]:
        """Those of the names that are known."""
        sql = f"SELECT {self.column}, id FROM {self.table} WHERE {self.column} IN ?"
        return dict(reader.rows(sql, list(names)))

    def intern_all(self, transaction: Transaction, names: Iterable[str]) -> dict[str, int]:
        distinct = dict.fromkeys(names)
        known = self.ids_of(transaction, distinct)
        return known | self.add(transaction, [name for name in distinct if name not in known])

    def add(self, transaction: Transaction, names: list[str]) -> dict[str, int]:
        """The names must be new."""
        first = transaction.allocate(self.table, len(names))
        added = {name: first + place for place, name in enumerate(names)}
        transaction.insert(self.table, f"{self.column}, id", added.items())
        return added
