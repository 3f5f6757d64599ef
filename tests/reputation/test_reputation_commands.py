import json
import shlex
import sys
from pathlib import Path

import pytest
import typer
from feedback_samples import fits_in_process as fits_in_process
from feedback_samples import simulated

from renown import Feedback
from renown_app.cli import main, reputation


@pytest.fixture
def renown(sqlite_rig, monkeypatch, capsys):
    """Runs a reputation command, and gives what it printed or its error message."""

    def command(line):
        address = f"--reputation-address={sqlite_rig.start('reputation')}"
        monkeypatch.setattr(sys, "argv", ["renown", "reputation", *shlex.split(line), address])
        with pytest.raises(SystemExit) as stop:
            main.run()
        return stop.value.code or capsys.readouterr().out

    return command


def test_feedback_from_recording_to_erasure(renown, tmp_path):
    assert "declare-market" in renown("record ana web 4")
    assert "1 to 5" in renown("declare-market --low 1 --high 5")
    assert renown("record ana web 4 5 --id 007 --at 2020-01-01") == "Feedback 007: added.\n"
    assert renown("record ana web 3 --id 007 --rater '=cy'") == "Feedback 007: changed.\n"
    renown("record ' ben' web 5 --weight 0.1")
    assert "2020-01-01 00:00:00 UTC" in renown("feedback ana")
    assert [w["name"] for w in json.loads(renown("workers --json"))["items"]] == [" ben", "ana"]

    for file in (tmp_path / "all.csv", tmp_path / "all.jsonl"):
        assert ": 2, on a scale of 1 to 5" in renown(f"export {file}")
        assert "0 added, 0 changed, 2 unchanged" in renown(f"import {file}")
    assert "2 added" in renown(f"import {file} --market copy --scale 1-5")
    assert "copy" in renown("markets")
    assert "still in: copy" in renown("erase ana")
    assert "deleted" in renown("delete 007 --market copy")
    assert json.loads(renown("market copy --json"))["feedback_count"] == 1


def test_models_from_fitting_to_a_report(renown, sqlite_rig, tmp_path):
    assert "No model is fitted" in renown("predict ana web --explain")
    assert "prior" in renown("model")
    assert "has no feedback" in renown("profile ana")
    sqlite_rig.reputation.import_feedback(simulated())
    assert "below the plain average's" in renown("refit")
    assert "the error of model 1" in renown("refit --method binomial --prior 9,1 --threshold 0.7")
    shown = renown("model")
    assert "prior [9, 1]" in shown and "says about each row's" in shown
    equations = sqlite_rig.reputation.model().model.settings["equations"]
    lines = shown.split("The busiest equations:")[1].strip().splitlines()[2:]
    assert equations
    for line, equation in zip(lines, equations, strict=True):
        assert f"{equation['beta']:.2f}" in line
        assert all(f"{name} {alpha:.2f}" in line for name, alpha in equation["alpha"].items())
    assert renown("rollback") == "Model 1 (pooled) is live.\n"
    assert "as a correlation" in renown("model")
    assert [m["live"] for m in json.loads(renown("models --json"))["items"]] == [False, True]
    assert "binomial" in renown("models")

    quality = sqlite_rig.reputation.predict_quality("w0", "tech/web").quality
    for line in ("predict w0 tech/web --explain", "rank tech/web w0 w1 --by low", "profile w0"):
        assert f"{quality:.3f}" in renown(line)

    assert "--report must name" in renown(f"evaluate --report {tmp_path}/missing/report.html")
    assert "Bayesian average" in renown(f"evaluate --report {tmp_path}/report.html")
    assert "Bayesian average" in (tmp_path / "report.html").read_text()


def test_a_wide_transfer_matrix_is_whole_and_fits_a_terminal(renown, sqlite_rig):
    reputation = sqlite_rig.reputation
    reputation.record_many(Feedback(f"w{n % 7}", f"c{n % 20}", n % 3 / 2) for n in range(140))
    reputation.refit()
    lines = renown("model").split("as a correlation:")[1].splitlines()
    assert max(map(len, lines)) <= 80
    last = reputation.model().transfer.rows[19]
    shown = [cell for line in lines if line.startswith("20 ") for cell in line.split()[2:]]
    assert shown == [f"{value:.2f}" for value in last.coefficients]


def test_every_command_is_documented():
    manual = (Path(__file__).parents[2] / "docs/reputation.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(reputation.app).commands
    assert len(commands) > 15
    assert [name for name in commands if f"| `{name}" not in manual] == []
