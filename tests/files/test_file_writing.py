"""What is exported is safe to open, and imports exactly."""

import csv
from datetime import UTC

import pytest
from file_samples import read, saved
from hypothesis import example, given, settings
from hypothesis import strategies as st

from renown import Rating
from renown.errors import InvalidArgument
from renown_app.files.fields import RATING
from renown_app.files.guarding import guard, guard_all, unguard
from renown_app.files.writing import write_rows

HEADINGS = "url", "lat", "lon", "title", "bid", "time"

texts = st.text("'\"=+-@ \t\r\n,;aé\u0301\u00a0\u2028", min_size=1, max_size=6)
ratings = st.builds(
    Rating,
    url=st.just("https://example.org/"),
    lat=st.floats(-90, 90),
    lon=st.floats(-180, 180),
    title=texts.filter(str.strip),
    bid=st.integers(-(10**9), 10**9),
    at=st.datetimes(timezones=st.just(UTC)),
)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "geojson"])
@settings(max_examples=40)
@given(st.lists(ratings, min_size=1, max_size=4))
def test_an_export_reads_back_exactly(tmp_path, suffix, rows):
    path = tmp_path / f"out.{suffix}"
    assert write_rows(path, [rows[:1], [], rows[1:]], HEADINGS) == len(rows)
    expected = [{name: getattr(r, name) for name in HEADINGS[:-1]} | {"time": r.at} for r in rows]
    assert read(path, RATING) == (expected, {})


@given(texts)
@example("'=1")
@example("' a '")
def test_guarded_text_is_no_formula_and_comes_back(text):
    assert not guard(text).lstrip().startswith(tuple("=+-@"))
    assert unguard(guard(text)) == text
    assert guard_all([text, None, -3]) == [guard(text), None, -3]


def test_only_text_is_guarded(tmp_path):
    write_rows(tmp_path / "out.csv", [[Rating("", 0, 0, "-1+2", bid=-3)]], ["title", "bid"])
    with (tmp_path / "out.csv").open() as file:
        assert list(csv.reader(file))[1] == ["'-1+2", "-3"]


@pytest.mark.parametrize("name", ["'t Hooft", "'quoted'", "=1", "@ana", "'"])
def test_other_peoples_apostrophes_stay(tmp_path, name):
    assert read(saved(tmp_path, f"worker,category,score\n{name},a,1"))[0][0]["worker"] == name


def test_a_failed_export_leaves_the_old_file_and_nothing_else(tmp_path):
    def rows():
        yield [Rating("", 0, 0)]
        raise InvalidArgument("no more")

    path = saved(tmp_path, "old")
    with pytest.raises(InvalidArgument, match="no more"):
        write_rows(path, rows(), ["bid"])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["out.xlsx", "out.geojson"])
def test_a_format_that_does_not_fit_is_refused(tmp_path, name):
    with pytest.raises(InvalidArgument, match=r"\.csv, \.tsv"):
        write_rows(tmp_path / name, [], ["a"])
