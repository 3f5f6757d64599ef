"""The docs stay true: their examples run, their links lead somewhere, and nothing is left out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from benchmarks.speed.reputation import feedback_of
from renown.common.v1.common_pb2 import ErrorReason, Scope
from renown_app.cli.main import app
from renown_app.parts import AllSettings
from renown_app.web.gateway import SERVICES
from reputation_service.model.simulation import MarketSpec, simulate
from service_kit.access import Rule

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
NEED_FEEDBACK = "evaluation.md", "paper.md"
MANUAL = "\n".join(page.read_text() for page in PAGES)


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


# The web tests run the examples of http.md, and compare the answers with those shown.
RUN_HERE = [p for p in PAGES if examples(p, "(?:python|sh)") and p.name != "http.md"]


@pytest.mark.parametrize("page", RUN_HERE, ids=lambda page: page.name)
def test_examples_run(page, sqlite_rig, monkeypatch, tmp_path):
    for service in ("geo", "reputation"):
        monkeypatch.setenv(f"RENOWN_{service.upper()}_ADDRESS", sqlite_rig.start(service))
    monkeypatch.setenv("RENOWN_DATA", str(sqlite_rig.settings.data))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if page.name in NEED_FEEDBACK:
        sqlite_rig.reputation.record_many(feedback_of(simulate(MarketSpec(workers=80)).table))
    for example in examples(page, "python"):
        exec(example, {"__name__": "example"})
    for example in examples(page, "sh"):
        subprocess.run(["sh", "-ec", example], cwd=tmp_path, check=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_setting_and_command_is_documented():
    names = [f"RENOWN_{name.upper()}" for name in AllSettings.model_fields]
    for name, command in typer.main.get_command(app).commands.items():
        names.append(f"renown {name}")
        manual = (ROOT / f"docs/{name}.md").read_text() if hasattr(command, "commands") else ""
        for sub in getattr(command, "commands", ()):
            assert re.search(rf"`(renown {name} )?{sub}\b", manual), f"{name} {sub}"
    assert [name for name in names if name not in MANUAL] == []


def test_the_defaults_shown_are_the_real_ones():
    shown = re.findall(r"^\| `RENOWN_(\w+)` \| `?([\d.:]+|true|false)`? \|", MANUAL, re.MULTILINE)
    assert len(shown) > 10
    for name, default in shown:
        assert str(AllSettings.model_fields[name.lower()].default).lower() == default, name


@pytest.mark.parametrize("service", SERVICES)
def test_every_rpc_is_listed_with_its_scope(service):
    manual = (ROOT / f"docs/{service}.md").read_text()
    for method in SERVICES[service].methods:
        scope = Scope.Name(Rule(method).scope).removeprefix("SCOPE_").lower()
        assert re.search(rf" {method.name}\b[^|]*\| {scope} \|", manual), method.name


def test_every_error_reason_is_listed():
    manual = (ROOT / "docs/sdk.md").read_text()
    reasons = [name.removeprefix("ERROR_REASON_") for name, number in ErrorReason.items() if number]
    assert [reason for reason in reasons if f"`{reason}`" not in manual] == []
