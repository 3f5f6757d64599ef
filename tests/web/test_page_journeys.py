"""What people do on the page, each on a small world of its own."""

import re

import pytest
from playwright.sync_api import expect
from web_browser import PHONE, card, chromium, overflows, pick, press, settle, tab, titles
from web_rig import KEYS, Provider, gateway, services

from renown import Client
from support import eventually

PARIS = 48.8534, 2.3488
HOME = "48.8534,2.3488,25"
MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def both(tmp_path):
    with services(tmp_path / "data") as rig:
        yield rig


@pytest.fixture
def page(browser, both):
    with gateway(both, web_home=HOME, web_guests=True) as web, tab(browser, web.base_url) as page:
        yield page


def add(geo, user, title, bid, tag=None, place=PARIS):
    geo.rate(user, f"https://example.org/{title}", *place, bid, tag=tag, title=title)


def test_a_first_page_is_added_and_voted_on_by_keyboard(page, both):
    page.goto("/")
    press(page, "Add the first page")
    for text in ("https://example.org/crepes", "Crepes", "food", "500"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.get_by_label("Note").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("99")
    page.get_by_label("Bid").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator(".budget")).to_have_text("80 credits")
    expect(page.get_by_role("status")).to_contain_text("first backer")

    page.get_by_role("button", name="Vote up: Crepes").focus()
    for score in ("25", "30"):  # The second press finds the focus where it was.
        page.keyboard.press("Enter")
        expect(page.locator(".score")).to_have_text(score)
    page.get_by_label("Credits per vote").fill("3")
    press(page, "Vote down: Crepes")
    expect(page.locator(".budget")).to_have_text("67 credits")
    assert [item.score for item in both.geo.query(*PARIS, 1, channel="food")] == [27]

    page.get_by_label("Credits per vote").fill("67")
    press(page, "Vote up: Crepes")
    expect(page.locator(".toast.failed")).to_contain_text("66")
    page.locator(".wallet").click()
    amounts = page.get_by_role("dialog").locator("td:nth-child(3)")
    expect(amounts).to_have_text(["\N{MINUS SIGN}" + n for n in ("3", "5", "5", "20")] + ["+100"])
    press(page, "Bookmarks")
    expect(page.get_by_role("dialog").locator("tbody tr").last).to_contain_text(MARKUP)


def test_the_address_holds_the_search(page, both):
    add(both.geo, "ana", "Old", 50, "food/pizza")
    both.clock.advance(days=4)
    add(both.geo, "ben", "Hot", 20, "food/crepes")
    both.clock.advance(hours=1)
    add(both.geo, "cy", "New", 5, "art")
    add(both.geo, "cy", "Far", 5, place=(-23.55, -46.63))
    page.goto("/#/explore?lat=north&list=constructor")
    expect(titles(page)).to_have_text(["Old", "Hot", "New"])
    press(page, "Recent")
    expect(titles(page)).to_have_text(["New", "Hot", "Old"])
    press(page, "Trending")
    expect(titles(page)).to_have_text(["Hot", "New", "Old"])
    page.get_by_role("link", name="food").click()
    expect(titles(page)).to_have_text(["Hot", "Old"])
    page.get_by_role("link", name="pizza").click()
    expect(page).to_have_url(re.compile("list=trending&channel=food/pizza"))
    page.reload()
    expect(titles(page)).to_have_text(["Old"])
    page.go_back()
    expect(titles(page)).to_have_text(["Hot", "Old"])

    page.get_by_role("link", name="All channels").click()
    pick(page, "Place", "sao paulo")
    expect(titles(page)).to_have_text(["Far"])
    expect(page.get_by_role("heading", level=1)).to_have_text("Near São Paulo")
    page.locator(".map").click(position={"x": 100, "y": 100})
    expect(titles(page)).to_have_count(0)
    pick(page, "Place", "90, 180")
    expect(page).to_have_url(re.compile("lat=90&lon=180"))
    page.get_by_label("Radius").select_option("Any distance")
    expect(titles(page)).to_have_count(4)


def test_friends_filter_the_ranking_and_a_visit_counts(page, both):
    add(both.geo, "ana", "Hers", 10)
    add(both.geo, "ben", "His", 20)
    page.goto("/")
    press(page, "Friends only")
    expect(page.get_by_text("Nothing from your friends")).to_be_visible()
    press(page, "Follow ana")
    expect(titles(page)).to_have_text(["Hers"])
    titles(page).evaluate("link => link.addEventListener('click', e => e.preventDefault())")
    titles(page).click()
    assert eventually(lambda: both.geo.statistics().clicks) == 1
    press(card(page, "Your friends"), "Unfollow ana")
    press(page, "Show everyone")
    expect(titles(page)).to_have_text(["His", "Hers"])


def test_what_users_wrote_stays_text(page, both):
    url = "https://example.org/?q=" + MARKUP + "x" * 200
    both.geo.rate(MARKUP, url, *PARIS, 10, tag=MARKUP, title=MARKUP, note=MARKUP, viewer=MARKUP)
    both.geo.rate("ana", url + "y", *PARIS, 1)
    both.geo.pay_bonuses(close_current=True)
    both.reputation.record(MARKUP, MARKUP, 0.5)
    policy = page.goto("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    expect(titles(page).first).to_have_text(MARKUP)
    page.locator(".pin").first.hover()
    expect(page.locator(".leaflet-tooltip")).to_have_text(MARKUP)
    page.set_viewport_size(PHONE)
    for view, title in (
        ("explore", "Top contributors"),
        ("reputation", "Predicted quality by category"),
        ("operate", "Payouts"),
    ):
        page.goto(f"/#/{view}")
        expect(card(page, title)).to_contain_text(MARKUP)
        settle(page)
        expect(page.locator("body script, main img")).to_have_count(0)
        assert not overflows(page), view
    scripted = "import('/static/js/dom.js').then(m => m.pageLink({url: 'javascript:1'}).tagName)"
    assert page.evaluate(scripted) == "SPAN"


def test_empty_loading_and_failed_states(page, both):
    page.goto("/#/reputation")
    expect(page.get_by_text("This market has no feedback yet")).to_be_visible()
    page.goto("/#/operate")
    for words in ("No ratings yet", "No bonus has been paid yet", "No model has been fitted yet"):
        expect(page.get_by_text(words)).to_be_visible()
    both.stop("geo")
    page.goto("/#/explore")
    listing = page.locator(".listing")
    expect(listing.get_by_role("img", name="Loading")).to_be_visible()
    expect(listing.get_by_role("alert")).to_contain_text("cannot reach the geo service")
    add(both.geo, "ana", "Back", 5)
    press(listing, "Try again")
    expect(titles(page)).to_have_text(["Back"])


def test_signing_in_with_a_token_and_then_a_key(browser, tmp_path):
    with (
        Provider() as provider,
        services(tmp_path, server_keys=KEYS) as rig,
        gateway(rig, web_home=HOME, **provider.settings) as web,
        Client(geo=rig.settings.geo_address, api_key="write-key") as client,
        tab(browser, web.base_url) as page,
    ):
        add(client.geo, "ben", "His", 20)
        page.goto("/")
        press(page.locator(".listing"), "Sign in")
        expect(page.get_by_role("dialog").locator("form")).to_have_count(2)
        page.get_by_label("Identity token").fill(provider.token(aud="other"))
        press(page, "Use this token")
        expect(page.get_by_text("the token was refused")).to_be_visible()
        page.get_by_label("Identity token").fill(provider.token("ana"))
        press(page, "Use this token")
        press(page, "Vote up: His")
        expect(page.locator(".wallet")).to_have_text("95 creditsana")

        page.get_by_role("link", name="Operate").click()
        press(page, "Sign in")
        page.get_by_label("API key").fill("admin-key")
        press(page, "Use this key")
        expect(page.locator(".headline strong").first).to_have_text("2")
        page.locator(".wallet").click()
        press(page, "Sign out")
        expect(page.get_by_text("Sign in to see this")).to_be_visible()
        assert "admin-key" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_guest_from_before_a_restart_becomes_a_new_one(browser, both):
    with gateway(both, web_guests=True) as web:
        url, address = web.base_url, web.base_url.netloc.decode()
    with tab(browser, url) as page:
        with gateway(both, web_guests=True, web_address=address):
            page.goto("/")
            first = page.locator(".wallet .name").inner_text()
        with gateway(both, web_guests=True, web_address=address):
            page.reload()
            expect(page.locator(".wallet .name")).not_to_have_text(first)
            expect(page.get_by_text("No pages here yet")).to_be_visible()


def test_any_name_and_a_tile_server_where_they_are_allowed(browser, both):
    with Provider() as other:  # Any second server will do, to be asked for tiles.
        host = f"http://127.0.0.1:{other.server_port}"
        settings = {"web_tiles": host + "/{z}/{x}/{y}.png", "web_tiles_credit": MARKUP}
        with gateway(both, **settings) as web, tab(browser, web.base_url, allowed=[host]) as page:
            page.goto("/")
            expect(page.locator(".leaflet-control-attribution")).to_contain_text(MARKUP)
            eventually(lambda: other.fetches)
            press(page, "Add a page")
            page.get_by_label("User name").fill("ana")
            press(page, "Use this name")
            expect(page.locator(".wallet")).to_have_text("100 creditsana")
