"""The docs stay true: their examples run, their links lead somewhere, and nothing is left out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from benchmarks.speed.reputation import feedback_of
from renown_app.cli.main import app
from renown_app.parts import AllSettings
from reputation_service.model.simulation import MarketSpec, simulate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "python")], ids=lambda page: page.name
)
def test_examples_run(page, sqlite_rig, monkeypatch, tmp_path):
    """A page's `sh` examples run too. Those of http.md and web.md run in the web tests."""
    for service in ("geo", "reputation"):
        monkeypatch.setenv(f"RENOWN_{service.upper()}_ADDRESS", sqlite_rig.start(service))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    sqlite_rig.reputation.record_many(feedback_of(simulate(MarketSpec(workers=80)).table))
    for example in examples(page, "python"):
        exec(example, {"client": sqlite_rig, "__name__": "example"})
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
