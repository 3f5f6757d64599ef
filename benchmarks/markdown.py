"""Print results as the tables that the docs hold."""

from collections.abc import Iterable, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print each row as soon as it is ready, and a blank line after the last."""
    print_header(header)
    for row in rows:
        print_row(row)
    print()


def print_header(header: Sequence[str]) -> None:
    print_row(header)
    print_row(["---"] * len(header))


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)
