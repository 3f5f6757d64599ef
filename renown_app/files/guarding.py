"""Keeps users' text as text in a CSV or TSV file, in a way that can be undone exactly.

Text that a spreadsheet would run gets an apostrophe in front. Text with space at an end, which
could hide a formula and which reading would trim, gets one on each side. Apostrophes already there
are looked past, so that text which merely looks guarded is guarded too, and survives.
"""

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def guard(text: str) -> str:
    core = text.strip("'")
    if core != core.strip():
        return f"'{text}'"
    return f"'{text}" if core.startswith(_FORMULA_STARTS) else text


def unguard(cell: str) -> str:
    """The text that `guard` would turn into this cell. Any other cell is left as it is."""
    if cell.startswith("'"):
        for text in (cell[1:], cell[1:-1]):
            if guard(text) == cell:
                return text
    return cell
