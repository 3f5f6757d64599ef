import json

import pytest
from typer.testing import CliRunner

from renown import Box
from renown_app.cli.main import app
from rig import Rig

A = "https://example.org/a"
HERE = "--lat 1 --lon 1"


def runner(rig):
    def run(line, *more):
        arguments = ["geo", *line.split(), *map(str, more), "--geo-address", rig.start("geo")]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run


def test_every_command_speaks_to_people_and_to_programs(sqlite_rig):
    run = runner(sqlite_rig)
    for line, expected in [
        (f"rate ana {A} {HERE} --bid 10 --tag food/tea --note oolong", "ana has 90 left"),
        ("follow ben ana", "ben now follows ana"),
        ("friends ben", "ana"),
        (f"query {HERE} --radius-km 5 --friends-of ben --viewer ben --trusted", "0.200"),
        ("query --box 0,0,2,2 --order distance --since 2030-01-01 --min-score 20", A),
        (f"query --box=-1,170,2,2 --exclude {A}", "No pages match"),
        (f"click {A} {HERE} --viewer ben", "Counted"),
        ("unfollow ben ana", "no longer"),
        ("recent --box 0,0,2,2", "2030-01-01 12:00"),
        ("trending --box 0,0,2,2", "20.000"),
        ("channels --box 0,0,2,2 --channel food", "food/tea"),
        (f"contributors {HERE}", "ana"),
        ("bookmarks ana", "oolong"),
        ("standings --area s0", "2030-01-02"),
        ("pay-bonuses --close-current", "s00"),
        ("bonuses --newest-first", "ana"),
        ("grant ana 5", "95 credits"),
        ("account ana", "100 credits"),
        ("statement ana", "opening"),
        ("statistics", "Clicks: 2"),
        ("sessions", "(none)"),
        ("coverage", "s00"),
        (f"retitle {A} Tea", "titled Tea"),
        (f"hide {A}", "now hidden"),
        ("hidden", "Tea"),
        (f"unhide {A}", "restored"),
        ("void 1", "voided: 1"),
        ("erase ana", "voided: 1"),
    ]:
        assert expected in run(line), line
        assert isinstance(json.loads(run(line, "--json")), dict)


@pytest.mark.parametrize("suffix", ["csv", "geojson"])
def test_an_exported_file_reads_back(sqlite_rig, tmp_path, suffix):
    geo, file, world = sqlite_rig.geo, tmp_path / f"all.{suffix}", Box(-90, -180, 90, 180)
    geo.rate("007", A, 1.23456789012, -179.5, 10, title='=1+1, "Crêpes"\n', tag="food/crêpes")
    geo.rate("-ben", A + "2", -1e-9, 2, -3)
    assert runner(sqlite_rig)("export", file).endswith(": 2.\n")
    with Rig(tmp_path / "copy") as copy:
        assert json.loads(runner(copy)("import --json", file))["added"] == 2
        for target in copy, sqlite_rig:
            assert json.loads(runner(target)("import --json", file))["unchanged"] == 2
        assert copy.geo.query(box=world) == geo.query(box=world)
        assert copy.geo.bookmarks("007")[0].at == geo.bookmarks("007")[0].at
        assert copy.geo.bookmarks("-ben")[0].bid == -3
