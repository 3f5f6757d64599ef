"""Numbers and times, as people spell them."""

from zoneinfo import ZoneInfo

import pytest
from file_samples import read, saved, utc
from hypothesis import given
from hypothesis import strategies as st

from renown_app.files.columns import Field
from renown_app.files.fields import RATING
from renown_app.files.options import DecimalMark, TimeUnit

MORNING = utc(2024, 3, 25, 9, 30)
PARIS = ZoneInfo("Europe/Paris")


@pytest.fixture(scope="module")
def column(tmp_path_factory):
    """Reads cells of one kind, and gives the first one's value or else its problem."""
    folder = tmp_path_factory.mktemp("cells")

    def first(kind, *cells, delimiter=",", **options):
        lines = [f'"{cell}"{delimiter}z' for cell in ("x", *cells)]
        wanted = Field("x", kind, required=True), Field("z", required=True)
        rows, problems = read(saved(folder, "\n".join(lines)), wanted, **options)
        return problems.get(2) or rows[0]["x"]

    return first


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-25T09:30:00Z",
        "2024-03-25 09:30",
        "2024-03-25T15:00:00+05:30",
        "2024-03-25 10:30:00+01",
        "2024-03-25 09:30:00 UTC",
        "2024-03-25 10:30:00 +0100",
        "20240325T093000Z",
        "2024-W13-1T09:30",
        "2024/3/25 9:30",
        "25.03.2024 09:30",
        "3/25/2024 9:30 AM",
        "25/03/24, 09:30",
        "25-Mar-2024 09:30",
        "March 25th, 2024 at 9:30am",
        "Mon, 25 Mar 2024 09:30:00 GMT",
        "Mon Mar 25 2024 11:30:00 GMT+0200 (Eastern European Standard Time)",
        "1711359000",
        "1711359000.0",
        " 1,711,359,000 ",
    ],
)
def test_spellings_of_one_moment(column, cell):
    assert column("time", cell) == MORNING


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["0"], {}, utc(1970, 1, 1)),
        (["-1.000001"], {}, utc(1969, 12, 31, 23, 59, 58, 999_999)),
        (["1711359000.000001"], {}, MORNING.replace(microsecond=1)),
        (["45376", "3"], {}, utc(1970, 1, 1, 12, 36, 16)),
        (["45376"], {"time_unit": TimeUnit.SECONDS}, utc(1970, 1, 1, 12, 36, 16)),
        (["45376.39583333334"], {"time_unit": TimeUnit.EXCEL}, MORNING),
        (["20240325"], {"time_unit": TimeUnit.YYYYMMDD}, utc(2024, 3, 25)),
        (["1711359000000"], {"time_unit": TimeUnit.MILLISECONDS}, MORNING),
        (["04/04/2024"], {}, utc(2024, 4, 4)),
        (["03/04/2024"], {"day_first": True}, utc(2024, 4, 3)),
        (["03/04/2024"], {"day_first": False}, utc(2024, 3, 4)),
        (["03/04/2024"] * 900 + ["13/04/2024"], {}, utc(2024, 4, 3)),
        (["2024-03-25 10:30"], {"zone": PARIS}, MORNING),
        (["2024-07-25 11:30"], {"zone": PARIS}, MORNING.replace(month=7)),
        (["2024-03-25 09:30Z"], {"zone": PARIS}, MORNING),
        (["1711359000"], {"zone": PARIS}, MORNING),
    ],
)
def test_the_file_or_an_option_settles_a_time(column, cells, options, expected):
    assert column("time", *cells, **options) == expected


@pytest.mark.parametrize(
    ("cells", "options", "words"),
    [
        (["03/04/2024"], {}, "'03/04/2024' could be day first or month first"),
        (["03/04/2024", "13/04/2024", "04/13/2024"], {}, "both kinds"),
        (["04/13/2024"], {"day_first": True}, "not a date under --day-first"),
        (["1701011200000"], {}, "--time-unit milliseconds"),
        (["45376", "45377"], {}, "--time-unit excel"),
        (["20240325"], {}, "--time-unit yyyymmdd"),
        (["2024-10-27 02:30"], {"zone": PARIS}, "+0200 or +0100"),
        (["2024-03-25 09:30 CST"], {}, "zone 'CST'"),
        (["2024-03-25 09:30 EST-5"], {}, "must be a date"),
        (["2024-13-01 9:30 AM"], {}, "must be a date"),
        (["2024-02-30"], {}, "must be a date"),
        (["March 2024"], {}, "must be a date"),
        (["25 March"], {}, "must be a date"),
        (["09:30"], {}, "must be a date"),
    ],
)
def test_a_doubtful_time_is_never_guessed(column, cells, options, words):
    assert words in column("time", *cells, **options)


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,234.5"], {}, 1234.5),
        (["1.234,5"], {}, 1234.5),
        (["1\u00a0234,5"], {}, 1234.5),
        (["1'234.5"], {}, 1234.5),
        (["\u22121.5E3"], {}, -1500),
        (["0,125"], {}, 0.125),
        (["1.234"], {}, 1.234),
        (["1.234"] * 900 + ["0,5"], {}, 1234),
        (["1,234", "0,5"], {}, 1.234),
        (["1,234", "0.5"], {}, 1234),
        (["1,234"], {"decimal": DecimalMark.COMMA}, 1.234),
        (["1.234"], {"decimal": DecimalMark.COMMA}, 1234),
    ],
)
def test_numbers(column, cells, options, expected):
    assert column("number", *cells, **options) == expected


@pytest.mark.parametrize(
    ("cells", "delimiter"), [(["1,234"], ","), (["1.234"], ";"), (["1.234", "0.5", "0,5"], ",")]
)
def test_a_mark_that_could_be_for_thousands_is_asked_about(column, cells, delimiter):
    assert "--decimal" in column("number", *cells, delimiter=delimiter)


def test_degrees_cannot_be_thousands_and_so_settle_the_bid(tmp_path):
    path = saved(tmp_path, "url;lat;lon;bid\nhttp://a/;48,860;2,350;1.000\n")
    assert read(path, RATING)[0] == [{"url": "http://a/", "lat": 48.86, "lon": 2.35, "bid": 1000}]


@pytest.mark.parametrize("cell", ["nan", "inf", "1e999", "1_0", "1,2,3", "4 5", "90%", "-", "."])
def test_what_is_not_a_number(column, cell):
    assert repr(cell) in column("number", cell)


def test_a_whole_number_is_never_rounded(column):
    assert column("whole", "12.0") == 12
    assert "whole number" in column("whole", "12.5")


PIECES = [*"0159-/.,: TZ+e'", "2024", "03", "25", "2024-03-25", "09:30", "Mar", "pm", "UTC", "é"]


@pytest.mark.parametrize("kind", ["text", "number", "whole", "time"])
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
def test_a_cell_reads_the_same_in_a_plain_batch_as_beside_an_odd_cell(column, kind, cell):
    assert column(kind, cell) == column(kind, cell, "\u2603")
