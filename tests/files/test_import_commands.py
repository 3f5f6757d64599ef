"""The `import` and `export` commands, against real servers."""

import json
import shlex
import sys

import pytest
from file_samples import saved, utc
from typer.testing import CliRunner

from renown.errors import NotFound
from renown_app.cli.main import app, run

PAGES = "url,Latitude,lon,bid,id,visits\nhttp://a.org/,1,2,5,007,9\nhttp://b.org/,1,2,,7,9\n"
BAD_PAGES = f"{PAGES}ftp://c.org/,1,2,1,8,9\nhttp://d.org/,north,\x1b[2J,1,9,9\n"
STARS = "worker,category,score,time\n007,web,4,03/04/2024 10:00\n7,web,1,03/04/2024 10:00\n"


@pytest.fixture
def load(sqlite_rig, tmp_path, monkeypatch, capsys):
    """Imports this content. Gives whether that worked, and all that the user saw."""

    def command(service, content, flags=""):
        words = [service, "import", str(saved(tmp_path, content)), *shlex.split(flags)]
        address = f"--{service}-address={sqlite_rig.start(service)}"
        monkeypatch.setattr(sys, "argv", ["renown", *words, address])
        with pytest.raises(SystemExit) as stop:
            run()
        ending = stop.value.code
        return not ending, capsys.readouterr().out + (ending if isinstance(ending, str) else "")

    return command


def scores(rig):
    return {item.url: item.score for item in rig.geo.query(1, 2, 1)}


def test_an_import_reports_its_rows_and_columns(load, sqlite_rig):
    assert load("geo", PAGES) == (
        True,
        "Rows: 2 added, 0 changed, 0 unchanged, 0 superseded.\n"
        "Columns used: url, lat (from Latitude), lon, bid, id.\nColumns ignored: visits.\n",
    )
    assert scores(sqlite_rig) == {"http://a.org/": 5, "http://b.org/": 1}

    _, output = load("geo", PAGES + "http://a.org/,1,2,6,007,9\n", "--json")
    report = json.loads(output)
    assert [report[key] for key in ("added", "changed", "unchanged", "superseded")] == [0, 1, 1, 1]
    assert (report["used"]["lat"], report["ignored"]) == ("Latitude", ["visits"])
    assert scores(sqlite_rig)["http://a.org/"] == 6


@pytest.mark.parametrize("flags", ["", "--dry-run"])
def test_unreadable_and_refused_rows_are_listed_together(load, sqlite_rig, flags):
    worked, output = load("geo", BAD_PAGES, flags)
    assert not worked
    assert "line 4: url must be" in output
    assert "line 5: lat must be a number, not 'north'" in output
    assert "\x1b" not in output
    assert scores(sqlite_rig) == {}


def test_a_bad_last_row_stores_none_of_those_sent_before_it(load, sqlite_rig):
    rows = "".join(f"http://a.org/{'x' * 200}{n},1,2\n" for n in range(3000))
    worked, output = load("geo", f"url,lat,lon\n{rows}http://b.org/,1,x\n")
    assert not worked
    assert "Bad rows: 1 of 3,001.\nline 3002: lon" in output
    assert scores(sqlite_rig) == {}


def test_a_clean_dry_run_succeeds_and_stores_nothing(load, sqlite_rig):
    worked, output = load("geo", PAGES, "--dry-run")
    assert worked
    assert "2 added" in output
    assert scores(sqlite_rig) == {}


def test_a_scale_is_declared_by_the_user_and_only_with_a_stored_import(load, sqlite_rig):
    reputation = sqlite_rig.reputation
    worked, output = load("reputation", STARS, "--day-first --market shop")
    assert not worked
    assert "line 2: score must be from 0 to 1, not '4'" in output
    assert "--scale" in output

    assert load("reputation", STARS, "--day-first --market shop --scale 1-5 --dry-run")[0]
    assert not load("reputation", STARS + "a,/,3,0\n", "--day-first --market shop --scale 1-5")[0]
    with pytest.raises(NotFound):
        reputation.market("shop")

    flags = "--day-first --market shop --timezone Europe/Paris"
    assert load("reputation", STARS, f"{flags} --scale 1-5")[0]
    (stored,) = reputation.list_feedback("007", market="shop")
    assert (stored.score, stored.at) == (4, utc(2024, 4, 3, 8))
    assert "0 added, 0 changed, 2 unchanged" in load("reputation", STARS, flags)[1]


@pytest.mark.parametrize("service", ["geo", "reputation"])
def test_an_export_of_several_pages_holds_each_row_once(load, sqlite_rig, tmp_path, service):
    rows = "".join(f"http://a.org/{n},1,2,w{n},web,1\n" for n in range(2500))
    assert load(service, f"url,lat,lon,worker,category,score\n{rows}")[0]
    file, address = tmp_path / "out.csv", f"--{service}-address={sqlite_rig.start(service)}"
    done = CliRunner().invoke(app, [service, "export", str(file), "--json", address])
    assert json.loads(done.output)["rows"] == 2500
    assert "0 added, 0 changed, 2,500 unchanged, 0 superseded" in load(service, file.read_text())[1]


@pytest.mark.parametrize(
    "flags",
    ["--scale 5-1", "--scale stars", "--timezone Paris", "--column x", "--day-first --month-first"],
)
def test_a_bad_option_is_named(load, flags):
    worked, output = load("reputation", STARS, flags)
    assert not worked
    assert flags.split()[0] in output
