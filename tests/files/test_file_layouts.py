"""However a table is laid out or stored, it reads the same, or the message says why not."""

import json
import sys
from datetime import date, datetime, time

import openpyxl
import pytest
from file_samples import FEEDBACK, read, saved, utc, workbook

from renown.errors import FailedPrecondition, InvalidArgument
from renown_app.files import formats
from renown_app.files.fields import RATING
from renown_app.files.options import Options
from renown_app.files.reading import Source

HEADER = "worker,category,score,time"
CLEAN = f"{HEADER}\n007,tech/web,0.5,2024-03-25\nJosé M,writing,1,2024-04-03\n"
ROWS = [
    {"worker": "007", "category": "tech/web", "score": 0.5, "time": utc(2024, 3, 25)},
    {"worker": "José M", "category": "writing", "score": 1, "time": utc(2024, 4, 3)},
]
LAYOUTS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("0.5", '"0,5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "byte-order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "padding": CLEAN.replace(",", " , "),
    "headings": CLEAN.replace(HEADER, " Worker ID,CATEGORY,Rating,Time_Stamp"),
    "title": f'Scores, by worker\n"Exported";2024\n\n{CLEAN}',
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter below the header": CLEAN.replace("\n", ",\n").replace("time,", "time"),
    "order and extras": "x,time,score,category,worker\n"
    "a,2024-03-25,0.5,tech/web,007\nb,2024-04-03,1,writing,José M\n",
    "invisible differences": CLEAN.replace("é ", "e\u0301\u00a0"),
    "day first": CLEAN.replace("2024-03-25", "25/03/2024").replace("2024-04-03", "3/4/2024"),
    "month first": CLEAN.replace("2024-03-25", "3/25/24").replace("2024-04-03", "4/3/24"),
}


def feature(geometry, **more):
    return {"type": "Feature", "geometry": geometry, "properties": {"URL": "http://a/"}} | more


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_as_the_clean_file_does(tmp_path, layout):
    assert read(saved(tmp_path, LAYOUTS[layout])) == (ROWS, {})


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = saved(tmp_path, CLEAN.encode(encoding))
    with pytest.raises(InvalidArgument, match=r"not UTF-8.*--encoding"):
        read(path)
    assert read(path, encoding=encoding) == (ROWS, {})


def test_naming_utf_8_still_allows_its_byte_order_mark(tmp_path):
    path = saved(tmp_path, '\ufeff{"worker": "a", "category": "b", "score": 1}', "a.jsonl")
    assert read(path, encoding="UTF8") == ([{"worker": "a", "category": "b", "score": 1}], {})


def test_a_byte_that_cannot_be_decoded_is_found_deep_in_a_file(tmp_path):
    path = saved(tmp_path, f"{HEADER}\n".encode() + b"a,b,1,5\n" * 5000 + b"\xe9,b,1,5\n")
    with pytest.raises(InvalidArgument, match="line 5002 "):
        read(path)


def test_bad_rows_are_known_by_the_line_on_which_they_start(tmp_path):
    lines = ["Title", HEADER, '"a\nb",c,1,5', "", "a,c,0,5,", "a,c,1", '"a"b,c,1,5', ",c,1,5"]
    rows, problems = read(saved(tmp_path, "\n".join([*lines, "z,c,1,5", '"a,c,1,5', "a,c,1,5"])))
    assert [row["worker"] for row in rows] == ["a\nb", "z"]
    expected = {6: "has 5", 7: "has 3", 8: "quote", 9: "worker is required", 11: "quote"}
    assert problems.keys() == expected.keys()
    assert all(words in problems[line] for line, words in expected.items())


def test_quotes_can_be_ordinary_text(tmp_path):
    path = saved(tmp_path, 'worker\tcategory\tscore\n"Big" Al\tc\t1\n')
    assert "--no-quotes" in read(path)[1][2]
    assert read(path, quotes=False)[0][0]["worker"] == '"Big" Al'


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("ana,web,1\n", {}, "no column for worker or category or score.*--column worker="),
        ("Title\nworker;topic;score\n", {}, "no column for category.*'topic'"),
        ("worker,category,score,rating\n", {}, "'score', 'rating'.*--column 'score=score'"),
        ("worker,category,score,score\n", {}, "2 columns are called 'score'"),
        ("worker,category,score,date,time\n", {}, r"time=DATE\+TIME"),
        ("worker,category,score,done\na,b,1,3 May 2024\n", {}, "line 2.*time=done.*--ignore"),
        ("worker,category,score,paid_at\na,b,1,1700000000\n", {}, "time=paid_at"),
        (CLEAN, {"columns": {"rater": "boss"}}, "'boss', which is not a column"),
        (CLEAN, {"columns": {"wroker": "worker"}}, "'wroker', but the fields are"),
        (CLEAN, {"ignore": ["x"]}, "--ignore names 'x'"),
        (CLEAN, {"encoding": "hex"}, "--encoding must be"),
        (CLEAN, {"sheet": "a"}, "--sheet is for workbooks"),
    ],
)
def test_a_doubtful_file_gets_a_message_with_the_way_out(tmp_path, content, options, message):
    with pytest.raises(InvalidArgument, match=message):
        read(saved(tmp_path, content), **options)


def test_columns_can_be_chosen_and_left_out(tmp_path):
    path = saved(tmp_path, "Who,worker,category,score,rating,done\na,b,c,1,2,2024-01-01\n")
    options = {"columns": {"worker": "who", "score": "rating", "rater": "worker"}}
    options["ignore"] = ["done"]
    assert read(path, **options)[0] == [{"worker": "a", "category": "c", "score": 2, "rater": "b"}]
    assert Source(path, FEEDBACK, Options(**options)).ignored == ["score", "done"]


def test_a_stand_in_gives_way_to_the_real_name(tmp_path):
    path = saved(tmp_path, "link,Latitude,lng,name,title\nhttp://a/,1,2,x,y\n")
    assert read(path, RATING)[0] == [{"url": "http://a/", "lat": 1, "lon": 2, "title": "y"}]


def test_a_date_joins_its_time_of_day(tmp_path):
    header = ["worker", "category", "score", "Date", "Time"]
    text = saved(tmp_path, ",".join(header) + "\na,b,1,25.03.2024,9:30\n")
    book = workbook(tmp_path, one=[header, ["a", "b", 1, date(2024, 3, 25), time(9, 30)]])
    for path in (text, book):
        assert read(path, columns={"time": "date+time"})[0][0]["time"] == utc(2024, 3, 25, 9, 30)


def test_a_workbook_is_read_from_the_sheet_with_the_header(tmp_path):
    table = [
        HEADER.split(","),
        ["007", "tech/web", "0,5", date(2024, 3, 25)],
        [],
        ["José M ", "writing", 1, datetime.fromisoformat("2024-04-03")],
        [7, 1.5, 1],
        ["#N/A", "a", 1],
        [1.234567890123456e17, "a", 1],
    ]
    data = [[], [None, "Title"], *([None, *row] for row in table)]
    rows, problems = read(workbook(tmp_path, blank=[], notes=[["About"]], data=data))
    assert rows == [*ROWS, {"worker": "7", "category": "1.5", "score": 1}]
    assert "#N/A" in problems[8]
    assert "lost digits" in problems[9]


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    table = [["rater", *HEADER.split(",")], ["boss", "a", "b", 1], *[[None, "a", "b", 1]] * 2]
    path = workbook(tmp_path, data=[[], *([None, *row] for row in table)])
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("B3:B4")
    book.save(path)
    assert [row.get("rater") for row in read(path)[0]] == ["boss", "boss", None]


def test_of_two_sheets_that_fit_one_must_be_named(tmp_path):
    header = HEADER.split(",")
    path = workbook(tmp_path, May=[header, ["a", "b", 1]], June=[header, ["z", "b", 1]])
    with pytest.raises(InvalidArgument, match=r"'May', 'June'.*--sheet"):
        read(path)
    with pytest.raises(InvalidArgument, match="the sheets are 'May', 'June'"):
        read(path, sheet="July")
    assert read(path, sheet="june")[0][0]["worker"] == "z"


def test_json_lines_may_bring_a_key_late_and_are_checked_one_by_one(tmp_path):
    start = '{"worker": 7, "category": "a", "score": 1'
    odd = [
        ', "id": 12345678901234567890}',
        "",
        ', "score": 2}',
        ', "id": []}',
        ', "id": "\\ud800"}',
    ]
    lines = [start + "}"] * 600 + ["", "[1]"] + [start + end for end in odd]
    rows, problems = read(saved(tmp_path, "\n".join(lines), "a.jsonl"))
    assert rows[600:] == [rows[0] | {"id": "12345678901234567890"}]
    assert rows[0]["worker"] == "7"
    assert sorted(problems) == [602, 604, 605, 606, 607]


def test_geojson_has_longitude_first_and_only_points(tmp_path):
    point = {"type": "Point", "coordinates": [2.35, 48.86, 30]}
    features = [
        feature(point, id=7, properties={"url": "http://a/", "latitude": 0}),
        feature({"type": "LineString", "coordinates": [[0, 0], [1, 1]]}),
        feature(None),
    ]
    document = json.dumps({"type": "FeatureCollection", "features": features})
    rows, problems = read(saved(tmp_path, document, "a.geojson"), RATING)
    assert rows == [{"url": "http://a/", "lat": 48.86, "lon": 2.35, "id": "7"}]
    assert sorted(problems) == [2, 3]


def test_parquet_keeps_its_types(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "worker": [7],
        "category": ["a"],
        "score": arrow.array([0.1], "float32"),
        "time": arrow.array([1_000_001_999], arrow.timestamp("ns", "Asia/Tokyo")),
    }
    parquet.write_table(arrow.table(columns), tmp_path / "a.parquet")
    expected = {"worker": "7", "category": "a", "score": 0.1, "time": utc(1970, 1, 1, 0, 0, 1, 1)}
    assert read(tmp_path / "a.parquet") == ([expected], {})


def test_parquet_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(FailedPrecondition, match="'parquet' extra"):
        read(saved(tmp_path, "", "a.parquet"))


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods", "jsonl", "geojson", "csv.gz"])
def test_a_file_that_is_not_what_its_name_says_is_refused(tmp_path, suffix):
    with pytest.raises(InvalidArgument):
        read(saved(tmp_path, CLEAN, f"a.{suffix}"))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.xlsx").open("wb") as file:
        file.truncate(formats.MAX_LOADED_BYTES + 1)
    with pytest.raises(InvalidArgument, match="limit for its format is 256 MiB"):
        read(tmp_path / "a.xlsx")
