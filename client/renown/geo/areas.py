"""The grid of areas: the 32,768 geohashes of three characters."""

from functools import cache

ROWS, COLUMNS = 128, 256
AREA_DEGREES = 360 / COLUMNS

ALPHABET = "0123456789bcdefghjkmnpqrstuvwxyz"


def row_of(lat: float) -> int:
    return min(int(lat // AREA_DEGREES) + ROWS // 2, ROWS - 1)


def column_of(lon: float) -> int:
    return min(int(lon // AREA_DEGREES) + COLUMNS // 2, COLUMNS - 1)


@cache
def area_at(row: int, column: int) -> str:
    # Reading binary digits in base 4 spaces them out, so that the two numbers interleave.
    bits = int(f"{column:b}", 4) | int(f"{row:b}", 4) << 1
    return "".join(ALPHABET[bits >> shift & 31] for shift in (10, 5, 0))


def area_of(lat: float, lon: float) -> str:
    return area_at(row_of(lat), column_of(lon))
