import random
from dataclasses import replace

import pytest

from geo_service.ledger import moderation
from renown import Box, Rating, errors
from rig import Rig
from support import every

A, B = "https://example.org/a", "https://example.org/b"
WORLD = Box(-90, -180, 90, 180)


def scores(geo):
    return [(item.url, item.score) for item in geo.query(box=WORLD)]


def test_a_hidden_page_is_in_no_list_until_it_is_restored(rig, tmp_path):
    with rig.replica(tmp_path / "other") as other:
        geo, admin = rig.geo, other.geo if rig.settings.database_url else rig.geo
        geo.rate("ana", A, 1, 1, 20, tag="spam", title="Spam")
        geo.pay_bonuses(close_current=True)
        geo.rate("ana", A, 1, 1, 20)
        geo.rate("ana", A, 50, 50, 20)
        geo.rate("ben", B, 1, 1, 4, tag="food")
        assert scores(geo) == [(A, 60), (B, 4)]
        assert [admin.hide_page(A + "?utm_source=x") for _ in range(2)] == [True, False]
        geo.import_ratings([Rating(A, -50, -50)])
        lists = [method(box=WORLD) for method in (geo.query, geo.recent, geo.trending)]
        for found in *lists, geo.standings(), geo.pay_bonuses(close_current=True), geo.bonuses():
            assert [item.url for item in found] == [B]
        assert [r.url for r in geo.export_ratings()] == [B]
        assert [c.channel for c in geo.channels(1, 1, 5)] == ["food"]
        assert [c.user for c in geo.contributors(1, 1)] == ["ben"]
        assert geo.bookmarks("ana") == []
        assert {entry.url for entry in geo.statement("ana")} == {""}
        assert [(page.url, page.title) for page in geo.hidden_pages()] == [(A, "Spam")]
        with pytest.raises(errors.FailedPrecondition, match="hidden"):
            geo.rate("cy", A, 1, 1, 5)
        assert [admin.restore_page(A) for _ in range(2)] == [True, False]
        assert scores(geo) == [(A, 61), (B, 4)]
    rig.stop()
    assert rig.audit("geo") == []


def test_a_corrected_title_outlasts_imports(rig):
    geo, row = rig.geo, Rating(A, 1, 1, title="Tpyo", id="1")
    geo.import_ratings([row])
    assert geo.query(1, 1, 5)[0].title == "Tpyo"
    assert [geo.retitle_page(A, "Typo") for _ in range(2)] == [True, False]
    geo.import_ratings([replace(row, title="Tpyo again")])
    assert geo.query(1, 1, 5)[0].title == "Typo"
    for call in geo.hide_page, geo.restore_page, lambda url: geo.retitle_page(url, "x"):
        with pytest.raises(errors.NotFound):
            call(B)


def test_voiding_refunds_nothing_and_reopens_no_period(rig):
    geo = rig.geo
    spam = geo.rate("spammer", A, 1, 1, 40).rating_id
    geo.rate("ben", B, 1, 1, 10)
    geo.pay_bonuses(close_current=True)
    geo.rate("spammer", B, 50, 50, 10)
    geo.rate("cy", A, 1, 1, 6)
    with pytest.raises(errors.NotFound, match="999"):
        geo.void_ratings([spam, 999])
    for bad in {}, {"rating_ids": [spam], "user": "ben"}:
        with pytest.raises(errors.InvalidArgument):
            geo.void_ratings(**bad)
    assert [geo.void_ratings([spam]) for _ in range(2)] == [1, 0]
    assert geo.void_ratings(user="spammer") == 1
    assert scores(geo) == [(B, 10), (A, 6)]
    assert [(b.user, b.url) for b in geo.pay_bonuses(close_current=True)] == [("cy", A)]
    assert [geo.account(user).budget for user in ("spammer", "ben")] == [70, 90]
    assert rig.audit("geo") == []


def test_an_erased_user_leaves_no_bytes_and_gets_no_second_budget(rig):
    geo, name, note = rig.geo, "Zebulon Quax", "my secret picnic spot"
    geo.import_ratings([Rating(B, 2, 2, user=f"user {n}") for n in range(400)])
    geo.import_ratings([Rating(B, 1, 1, user=name)])
    geo.rate(name, A, 1, 1, 10, note=note)
    geo.rate("ben", A, 1, 1, 4, note="kept")
    geo.follow(name, "ben")
    geo.follow("ben", name)
    geo.pay_bonuses(close_current=True)
    geo.query(1, 1, 5, viewer=name)
    geo.statistics()
    geo.click(A, 1, 1, viewer=name)

    def files_holding(text):
        files = filter(lambda path: path.is_file(), rig.settings.data.rglob("*"))
        return [path.name for path in files if text.encode() in path.read_bytes()]

    assert rig.settings.database_url or (files_holding(name) and files_holding(note))
    assert geo.erase_user(name) == 2
    assert files_holding(name) == files_holding(note) == []
    with rig.store("geo").snapshot() as record:
        rows = [record.rows(f"SELECT * FROM {table}") for table in record.tables()]
        assert record.rows("SELECT COUNT(DISTINCT viewer) FROM events") == [(1,)]
    assert name not in repr(rows)
    assert note not in repr(rows)
    assert [(i.url, i.score) for i in geo.query(1, 1, 5)] == [(A, 4)]
    assert ([b.user for b in geo.bonuses()], geo.friends("ben")) == ([""], [])
    assert [b.note for b in geo.bookmarks("ben")] == ["kept"]
    assert geo.erase_user(name) == geo.erase_user("never seen") == 0
    assert [geo.account(user).budget for user in (name, "never seen")] == [0, 100]
    with pytest.raises(errors.InsufficientBudget):
        geo.rate(name, A, 1, 1, 1)
    assert geo.grant(name, 5).budget == 5
    assert rig.audit("geo") == []


def test_an_export_gives_the_same_rankings_and_importing_it_again_changes_nothing(rig, tmp_path):
    geo, rng = rig.geo, random.Random(3)
    geo.import_ratings([Rating(A, 60, 60), Rating(A, -60, -60, tag="food", title="Late")])
    for number in range(40):
        url, tag = f"{B}{rng.randrange(12)}", rng.choice([None, "food", "art/street"])
        geo.rate(
            f"u{number % 7}",
            url,
            rng.uniform(0, 3),
            rng.uniform(0, 3),
            rng.choice([-1, 3]),
            tag=tag,
        )
        rig.clock.advance(hours=1)
    geo.void_ratings(user="u3")
    rows = every(geo.export_ratings, limit=4)
    with Rig(tmp_path / "copy", clock=rig.clock) as copy:
        assert copy.geo.import_ratings(rows).added == len(rows) == 36
        for target in copy.geo, geo:
            report = target.import_ratings(rows)
            assert (report.added, report.changed, report.unchanged) == (0, 0, 36)
        for channel in None, "food":
            for method in "query", "recent", "trending", "channels":
                ours, theirs = (
                    getattr(g, method)(box=WORLD, channel=channel) for g in (geo, copy.geo)
                )
                assert ours == theirs
        assert copy.geo.contributors(1, 1) == geo.contributors(1, 1) != []


@pytest.mark.parametrize(
    ("damage", "breach"),
    [
        ("UPDATE entries SET budget = 7", "running budget"),
        ("UPDATE accounts SET allowances = 7", "more allowance"),
        ("INSERT INTO voids VALUES (77)", "voids of no rating"),
        ("DELETE FROM users WHERE name = 'ana'", "erased user left"),
        ("DELETE FROM users WHERE name = 'ben'", "follow an erased"),
        ("UPDATE coverage SET ratings = 7", "coverage is miscounted"),
    ],
)
def test_the_audit_notices(sqlite_rig, damage, breach):
    sqlite_rig.geo.rate("ana", A, 1, 1, 10)
    sqlite_rig.geo.follow("ana", "ben")
    sqlite_rig.stop()
    with sqlite_rig.store("geo").migrating() as writer:
        writer.execute(damage)
    assert any(breach in found for found in sqlite_rig.audit("geo"))


def test_hiding_reaches_an_area_that_was_bid_in_during_its_scan(sqlite_rig, monkeypatch):
    geo, hiding = sqlite_rig.geo, moderation.hiding

    def with_a_late_bid(*arguments, **options):
        write = hiding(*arguments, **options)
        geo.rate("ana", A, 50, 50, 5)
        assert scores(geo) == [(A, 10)]
        return write

    geo.rate("ana", A, 1, 1, 5)
    monkeypatch.setattr(moderation, "hiding", with_a_late_bid)
    geo.hide_page(A)
    assert scores(geo) == []
