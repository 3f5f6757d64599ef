import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from geo_service.urls import normalise
from renown import errors
from service_kit.storage.writer import Writer

URL = "https://example.org/crepes"
PARIS = {"lat": 48.86, "lon": 2.35}


def test_a_bid_costs_its_size_and_must_leave_something(rig):
    geo = rig.geo
    assert geo.account("ana").budget == 100
    assert geo.rate("ana", URL, **PARIS, bid=30).budget == 70
    assert geo.rate("ana", URL, **PARIS, bid=-20).budget == 50
    for bid in (50, -50):
        with pytest.raises(errors.InsufficientBudget, match="largest bid allowed is 49") as refusal:
            geo.rate("ana", URL, **PARIS, bid=bid)
        assert refusal.value.largest_bid == 49
    assert geo.rate("ana", URL, **PARIS, bid=49).budget == geo.account("ana").budget == 1
    assert [item.score for item in geo.query(**PARIS, radius_km=1)] == [59]


def test_the_contributor_is_the_first_to_bid_for_a_page_in_an_area(rig):
    votes = [("ana", 48.86, -1), ("ben", 48.86, 1), ("cy", 48.87, 5), ("cy", 10, 1)]
    receipts = [rig.geo.rate(user, URL, lat, 2.35, bid) for user, lat, bid in votes]
    assert [receipt.contributed for receipt in receipts] == [False, True, False, True]
    assert receipts[0].area == "u09"


def test_a_page_keeps_its_first_title_and_lends_its_first_tag(rig):
    geo = rig.geo
    geo.rate("ana", URL, 0, 0, 1)
    assert geo.query(0, 0, 1)[0].title == ""
    geo.rate("ana", URL, 0, 0, 1, title="Crêpes", tag=" Food / CRÊPES ")
    geo.rate("ben", URL, 0, 0, 2, title="Renamed", tag="other")
    geo.rate("cy", URL, 0, 0, 4)
    (item,) = geo.query(0, 0, 1, channel="FOOD")
    assert (item.title, item.tag, item.score) == ("Crêpes", "food/crêpes", 5)


def test_a_request_id_counts_once_even_after_a_restart(rig):
    first = rig.geo.rate("ana", URL, **PARIS, bid=10, request_id="r1")
    rig.geo.rate("ana", URL, **PARIS, bid=1)
    rig.stop()
    assert rig.geo.rate("ana", URL, **PARIS, bid=10, request_id="r1") == first
    with pytest.raises(errors.Conflict) as refusal:
        rig.geo.rate("ana", URL, **PARIS, bid=11, request_id="r1")
    assert refusal.value.reason == "REQUEST_ID_REUSED"
    assert rig.geo.account("ana").budget == 89


def test_many_threads_never_overspend_one_budget(rig):
    geo = rig.geo

    def spend(n):
        try:
            return geo.rate("ana", f"{URL}/{n}", n - 40, n, bid=7).budget
        except errors.InsufficientBudget:
            return None

    with ThreadPoolExecutor(32) as threads:
        budgets = [budget for budget in threads.map(spend, range(80)) if budget]
    assert sorted(budgets) == list(range(2, 100, 7))
    assert sum(item.score for item in geo.query(0, 0, 30_000)) == 98
    assert rig.audit("geo") == []


def test_a_bad_vote_names_its_field_and_changes_nothing(rig):
    bad_values = {
        "user": ["", "  ", "u" * 257, "a\0b", 7, "\ud800"],
        "url": ["", "example.org", "javascript:alert(1)", "ftp://a.org", "http://me:pw@a.org"],
        "lat": [math.nan, math.inf, 95.5, None, "48"],
        "lon": [-180.5, None],
        "bid": [0, 1.5, 2**63, -(2**63)],
        "tag": ["t" * 257],
        "title": ["t" * 513],
        "request_id": ["r" * 129],
    }
    for field, values in bad_values.items():
        for value in values:
            with pytest.raises(errors.InvalidArgument, match=field) as refusal:
                rig.geo.rate(**{"user": "ana", "url": URL, **PARIS, "bid": 5, field: value})
            assert refusal.value.field == field
    assert rig.geo.account("ana").budget == 100
    assert rig.geo.query(0, 0, 30_000) == []


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (" HTTPS://Example.ORG:443/a/../B/ ", "https://example.org/B/"),
        ("http://example.org", "http://example.org/"),
        ("https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"),
        ("https://a.org/?utm_source=x&q=a+b%20c&UTM_ID=1#top", "https://a.org/?q=a+b%20c"),
        ("https://a.org/p?utm_source=x", "https://a.org/p"),
        ("https://a.org/#/route?utm_a=1", "https://a.org/#/route?utm_a=1"),
        ("https://a.org/@ana#!x", "https://a.org/@ana#!x"),
    ],
)
def test_urls_are_normalised(given, kept):
    assert normalise(given) == normalise(kept) == kept


def hold_the_writer(monkeypatch, until_waiting):
    """So that this many writes share the next commit."""
    submit, busy, waiting = Writer.submit, threading.Event(), threading.Semaphore(0)
    lock = threading.Lock()

    def dawdle(transaction, _):
        busy.set()
        return [all(waiting.acquire(timeout=30) for _ in range(until_waiting))]

    def submit_behind(writer, act, item):
        with lock:
            if not busy.is_set():
                submit(writer, dawdle, None)
                busy.wait()
            done = submit(writer, act, item)
            waiting.release()
        return done

    monkeypatch.setattr(Writer, "submit", submit_behind)


def test_votes_that_share_a_commit_fare_as_they_would_one_by_one(rig, monkeypatch):
    geo = rig.geo
    geo.rate("dee", f"{URL}/hidden", **PARIS, bid=1)
    geo.hide_page(f"{URL}/hidden")
    votes = [
        {"user": "ana", "bid": 60, "request_id": "twice"},
        {"user": "ben", "bid": 5, "title": "Crêpes", "tag": "food"},
        {"user": "cy", "bid": 100, "tag": "never"},
        {"user": "eve", "bid": 1, "url": f"{URL}/hidden"},
        {"user": "dee", "bid": 2, "request_id": "reused"},
        {"user": "dee", "bid": -2, "request_id": "reused"},
    ]

    def cast(vote):
        try:
            return geo.rate(**{"url": URL, **PARIS, **vote})
        except errors.RenownError as refusal:
            return refusal.reason

    hold_the_writer(monkeypatch, until_waiting=2 * len(votes))
    with ThreadPoolExecutor(2 * len(votes)) as threads:
        outcomes = list(threads.map(cast, [*votes, *votes]))
    ana, ben, cy, eve, *dee = zip(outcomes[: len(votes)], outcomes[len(votes) :], strict=True)
    assert ana[0] == ana[1]
    assert {receipt.budget for receipt in (*ana, *ben)} == {40, 95, 90}
    assert {*cy, *eve} == {"INSUFFICIENT_BUDGET", "FAILED_PRECONDITION"}
    assert dee.count(("REQUEST_ID_REUSED",) * 2) == 1
    receipts = {r.rating_id: r for r in outcomes if not isinstance(r, str)}
    assert [receipt.contributed for receipt in receipts.values()].count(True) == 1
    (item,) = geo.query(**PARIS, radius_km=1)
    assert (item.title, abs(item.score - 70)) == ("Crêpes", 2)
    with rig.store("geo").snapshot() as ledger:
        commits = "SELECT COUNT(DISTINCT position) FROM changes WHERE first_rating > 1"
        assert ledger.value(commits) == 1
        assert sorted(ledger.rows("SELECT name FROM users")) == [("ana",), ("ben",), ("dee",)]
        assert ledger.rows("SELECT path FROM tags") == [("food",)]
    assert rig.audit("geo") == []
