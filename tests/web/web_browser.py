"""Headless Chromium, and a page that fails its test on a script error or an outside request."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@contextmanager
def tab(browser, url, viewport=DESKTOP, allowed=()):
    url, faults = str(url), []

    def check_request(request):
        if not request.url.startswith((url, *allowed)):
            faults.append(request.url)

    def check_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(base_url=url, viewport=viewport) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", check_request)
        page.on("console", check_console)
        yield page
    assert not faults, faults


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def card(page, title):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=title, exact=True))


def pick(page, label, text):
    box = page.get_by_role("combobox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")


def titles(page):
    return page.locator(".results .page-link")


def settle(page):
    page.locator(".panel > *").first.wait_for(state="attached")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
