"""`renown demo --web`, and the three views of its world."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from web_browser import PHONE, card, chromium, overflows, pick, press, settle, tab, titles
from web_rig import GEO, REPUTATION, Web

from deployment import RENOWN, Deployment
from support import eventually


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    deployment = Deployment(folder, server_keys="admin:the-demo-ignores-this")
    output, temporary = folder / "output", folder / "temporary"
    temporary.mkdir()
    environment = deployment.environment | {"TMPDIR": str(temporary)}
    with output.open("wb") as sink:
        process = subprocess.Popen(
            [*RENOWN, "demo", "--web"], env=environment, cwd=folder, stdout=sink, stderr=sink
        )
    try:
        eventually(lambda: "is ready" in output.read_text() or process.poll() is not None, 150)
        url = f"http://{deployment.settings['web_address']}"
        assert url in output.read_text()
        with Web(base_url=url, trust_env=False, timeout=60) as web:
            yield web
    finally:
        process.terminate()
        assert process.wait() == 0, output.read_text()
    assert "Traceback" not in output.read_text()
    assert not list(temporary.iterdir()) and not deployment.settings["data"].exists()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, demo):
    with tab(browser, demo.base_url) as page:
        yield page


def test_the_world_has_a_past(demo):
    totals = demo.call(GEO + "GetStatistics").json()
    assert 0 < totals["ratingSessions"]["success"] < totals["sessions"]["success"] < 1
    assert int(totals["ratingRatio"]["pages"]) >= 10
    bonuses = demo.call(GEO + "ListBonuses", {"limit": 1000}).json()["bonuses"]
    assert len({bonus["periodEndedAt"] for bonus in bonuses}) >= 6
    assert {bonus["url"].split("/")[2] for bonus in bonuses} <= {"example.org", "www.geonames.org"}
    assert "simulated" in demo.get("/site").json()["notice"]


def test_a_guest_arrives_with_a_budget_and_pages_through_the_ranking(page, demo):
    page.goto("/")
    expect(page.locator(".budget")).to_have_text("100 credits")
    expect(page.get_by_role("heading", level=1)).to_have_text("Near Lille")
    press(page, "Show more")
    home = demo.get("/site").json()["home"]
    items = demo.call(GEO + "Query", home | {"limit": 40}).json()["items"]
    expect(titles(page)).to_have_text([item["title"] for item in items])
    expect(page.locator(".score")).to_have_text([item["score"] for item in items])
    expect(page.locator(".pin")).to_have_count(40)
    expect(page.locator(".city", has_text="Paris")).to_be_visible()
    expect(card(page, "Latest bonuses").locator("li")).to_have_count(5)


def test_a_worker_is_looked_up_explained_and_compared(page, demo):
    page.goto("/#/reputation?applicant=worker-001&applicant=worker-002")
    pick(page, "Look up a worker", "worker-271")
    skills = card(page, "Predicted quality by category")
    expect(skills.get_by_role("heading", level=3)).to_have_text("worker-271")
    skills.get_by_role("link", name="tech/web").click()
    job = {"category": "tech/web", "workers": ["worker-001", "worker-002", "worker-271"]}
    ranked = demo.call(REPUTATION + "RankWorkers", job).json()["predictions"]
    (quality,) = (p["quality"] for p in ranked if p["worker"] == "worker-271")
    expect(card(page, "Why").get_by_role("heading", level=3)).to_have_text(
        f"{quality:.2f} in tech/web"
    )
    expect(skills.locator("[aria-current=true] strong")).to_have_text(f"{quality:.2f}")
    expect(skills.locator(".track .average")).to_have_count(9)

    pick(page, "Add an applicant", "worker-271")
    applicants = card(page, "Compare applicants").get_by_role("link")
    expect(applicants).to_have_text([p["worker"] for p in ranked])
    press(page, "Remove worker-001")
    expect(applicants).to_have_count(2)

    expect(page.locator(".heat tbody td")).to_have_count(81)
    expect(card(page, "How quality carries over")).to_contain_text("as a correlation")
    gain = demo.call(REPUTATION + "GetModel").json()["model"]["validation"]["improvement"]
    expect(card(page, "The live model")).to_contain_text(f"{gain:.1%} less error")


def test_operate_shows_the_services_own_measures(page, demo):
    totals = demo.call(GEO + "GetStatistics").json()
    page.goto("/#/operate")
    expect(page.locator(".headline strong")).to_have_text(
        [
            f"{int(totals['ratings']):,}",
            totals["clicks"],
            f"{10 ** totals['ratingRatio']['mean']:.2f}",
            f"{totals['sessions']['success']:.0%}",
        ]
    )
    expect(page.locator(".ramp")).to_contain_text(re.compile(r"\d+ in an area"))
    expect(card(page, "Payouts").locator("tbody tr")).to_have_count(8)
    expect(card(page, "Session success")).to_contain_text("food")
    expect(card(page, "Model versions")).to_contain_text("Live")


def test_a_gain_on_a_handful_of_scores_is_not_passed_off_as_a_finding(page, demo):
    def validation():
        answer = demo.call(REPUTATION + "GetModel", {"market": "geo"}).json()
        return answer.get("model", {}).get("validation")

    rows = eventually(validation)["rows"]
    page.goto("/#/operate")
    models = card(page, "Model versions").locator("tbody tr")
    expect(models.filter(has_text="geo v").first).to_contain_text(f"{rows} scores: too few")
    expect(models.filter(has_text="default v")).not_to_contain_text("too few")
    page.goto("/#/reputation?market=geo")
    expect(card(page, "The live model")).to_contain_text("Too few scores to judge it by")


def test_every_view_fits_a_phone(browser, demo):
    with tab(browser, demo.base_url, PHONE) as page:
        page.goto("/")
        for view in ("Reputation", "Operate", "Explore"):
            page.get_by_role("link", name=view, exact=True).click()
            expect(page).to_have_title(f"{view} · Renown")
            settle(page)
            expect(page.locator(".failed")).to_have_count(0)
            assert not overflows(page), view
