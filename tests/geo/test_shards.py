import shutil

import pytest
import sqlite_utils

from renown import Rating
from support import metric

URL = "https://example.org/"


def scores(rig):
    return [(item.url, item.score) for item in rig.geo.query(48.86, 2.35, 10, limit=1000)]


@pytest.fixture
def shard(sqlite_rig):
    sqlite_rig.geo.import_ratings(Rating(f"{URL}{n}", 48.86, 2.35, bid=n + 1) for n in range(300))
    sqlite_rig.geo.rate("ana", URL, 48.86, 2.35, 7, tag="food")
    sqlite_rig.stop()
    return sqlite_rig.settings.data / "geo/shards/u09.db"


def rows_of(shard):
    db = sqlite_utils.Database(shard)
    rows = list(db["ratings"].rows)
    db.close()
    return rows


def test_a_shard_is_an_ordinary_table_that_is_current_after_a_clean_stop(sqlite_rig, shard):
    assert rows_of(shard)[-1].items() >= {"url": URL, "tag": "food", "bid": 7}.items()
    sqlite_rig.geo.rate("ana", URL, 48.86, 2.35, -2)
    sqlite_rig.stop()
    assert [row["bid"] for row in rows_of(shard)] == [*range(1, 301), 7, -2]


def garbled(data, at):
    return data[:at] + b"\xa5" * 600 + data[at + 600 :]


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: None,
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: garbled(data, 0),
        lambda data: garbled(data, len(data) - 6000),
    ],
    ids=["deleted", "emptied", "truncated", "header garbled", "arrays garbled"],
)
def test_a_harmed_shard_rebuilds_itself(sqlite_rig, shard, harm):
    right, rows = scores(sqlite_rig), rows_of(shard)
    sqlite_rig.stop()
    harmed = harm(shard.read_bytes())
    shard.unlink() if harmed is None else shard.write_bytes(harmed)
    assert scores(sqlite_rig) == right
    sqlite_rig.stop()
    assert rows_of(shard) == rows


def test_a_shard_from_a_history_that_a_restore_took_away_is_not_believed(
    sqlite_rig, shard, tmp_path
):
    ledger = sqlite_rig.store("geo").path
    shutil.copy(ledger, tmp_path / "ledger")
    sqlite_rig.geo.rate("ben", f"{URL}lost", 48.86, 2.35, 5)
    sqlite_rig.stop()
    shutil.copy(shard, tmp_path / "shard")
    shutil.copy(tmp_path / "ledger", ledger)
    sqlite_rig.geo.rate("ben", f"{URL}kept", 48.86, 2.35, 9)  # At the very same position.
    sqlite_rig.stop()
    shutil.copy(tmp_path / "shard", shard)
    found = dict(scores(sqlite_rig))
    assert (found[f"{URL}kept"], f"{URL}lost" in found) == (9, False)


def test_a_title_follows_the_ledger_whenever_the_shard_was_written(sqlite_rig, shard, tmp_path):
    def title():
        titles = {item.url: item.title for item in sqlite_rig.geo.query(48.86, 2.35, 1, limit=999)}
        sqlite_rig.stop()
        assert sqlite_rig.audit("geo") == []
        return titles[URL]

    ledger = sqlite_rig.store("geo").path
    shutil.copy(ledger, tmp_path / "ledger")
    assert title() == ""
    sqlite_rig.geo.rate("ben", URL, -30, 20, 1, title="From afar, ünï code")
    assert title() == "From afar, ünï code"
    sqlite_rig.geo.retitle_page(URL, "Corrected")
    shard.unlink()
    assert [title(), title()] == ["Corrected"] * 2
    shutil.copy(tmp_path / "ledger", ledger)
    assert title() == ""


def test_the_cache_keeps_its_bound_and_a_wide_query_does_not_flush_it(sqlite_rig):
    sqlite_rig.configure(cache_mb=1)
    geo, misses = sqlite_rig.geo, 'cache_lookups_total{result="miss"}'
    geo.import_ratings(Rating(f"{URL}{n}", n % 7 * 3, n % 17 * 3) for n in range(12_000))
    geo.query(0, 0, 10)
    geo.query(0, 0, 30_000)
    before = metric(geo, misses)
    geo.rate("ana", URL, 0, 0, 9)
    assert geo.query(0, 0, 10)[0].score == 9
    assert metric(geo, misses) == before
    assert 2**19 < metric(geo, "cache_bytes") <= 2**20
