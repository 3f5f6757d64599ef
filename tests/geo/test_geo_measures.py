import math
import statistics

import pytest

from geo_service import usage
from renown import Rating, errors
from support import every

A = "https://example.org/a"


def test_the_ratio_takes_pages_with_one_of_each_and_more_than_three_of_either(rig):
    geo, counts = rig.geo, [(1, 4), (4, 2), (5, 5), (3, 3), (0, 6), (6, 0)]
    assert geo.statistics().rating_ratio.mean is None
    for page, (ratings, clicks) in enumerate(counts):
        geo.import_ratings([Rating(f"{A}{page}", 50, 50)])
        for _ in range(ratings):
            geo.rate(f"u{page}", f"{A}{page}", 1, 1, 1)
        for number in [*range(clicks)] * 2:
            geo.click(f"{A}{page}", 1, 1, request_id=f"{page}.{number}")
        geo.statistics()
    logs = [math.log10(ratings / clicks) for ratings, clicks in counts[:3]]
    found = geo.statistics()
    assert (found.areas, found.ratings, found.clicks, found.rating_ratio.pages) == (2, 25, 20, 3)
    assert found.rating_ratio.mean == pytest.approx(statistics.mean(logs))
    assert found.rating_ratio.margin == pytest.approx(1.96 * statistics.stdev(logs) / 3**0.5)
    geo.void_ratings(user="u0")
    geo.void_ratings(user="u2")
    ratio = geo.statistics().rating_ratio
    assert (ratio.pages, ratio.mean, ratio.margin) == (1, pytest.approx(logs[1]), None)
    coverage = [(c.area, c.ratings, c.clicks) for c in every(geo.coverage, limit=1)]
    assert coverage == [("s00", 13, 20), ("v0g", 6, 0)]
    assert (geo.coverage()[0].lat, geo.coverage()[0].lon) == (0.703125, 0.703125)
    with pytest.raises(errors.NotFound):
        geo.click(A, 1, 1)
    assert rig.audit("geo") == []


@pytest.mark.parametrize("folding_as_it_goes", [False, True])
def test_sessions_are_measured_the_same_after_their_events_expire(rig, folding_as_it_goes):
    geo = rig.geo
    geo.rate("seed", A, 1, 1, 1)
    for minutes, viewer, act in [
        (0, "ana", "food"),
        (0, "ben", None),
        (0, "cy", "art"),
        (29, "ana", "food"),
        (0, "cy", "art"),
        (1, "ana", "click"),
        (0, "ben", "click"),  # Too late.
        (0, "cy", "food"),
        (29, "ana", "rate"),
    ]:
        rig.clock.advance(minutes=minutes)
        if folding_as_it_goes:
            geo.statistics()
        if act == "click":
            geo.click(A, 1, 1, viewer=viewer)
        elif act == "rate":
            geo.rate(viewer, A, 1, 1, 1)
        else:
            geo.query(1, 1, 5, channel=act, viewer=viewer)
    assert geo.statistics().sessions.count == 2
    for minutes in 1, 60:
        rig.clock.advance(minutes=minutes)
        none, food = every(geo.channel_sessions, limit=1)
        assert (none.channel, none.sessions.count, none.sessions.success) == ("", 1, 0)
        assert (food.channel, food.sessions.count) == ("food", 2)
        assert (food.sessions.success, food.sessions.path_length) == (0.5, 2.5)
        assert food.rating_sessions == food.sessions
        assert geo.statistics().sessions.success == pytest.approx(1 / 3)
    with rig.store("geo").snapshot() as record:
        assert record.rows("SELECT 1 FROM events UNION ALL SELECT 1 FROM sessions") == []


def test_a_session_may_cross_replicas_that_write_out_of_order(rig, tmp_path):
    with rig.replica(tmp_path / "other") as other:
        second = other.geo if rig.settings.database_url else rig.geo
        rig.geo.rate("seed", A, 1, 1, 1)
        rig.geo.query(1, 1, 5, viewer="ana")
        rig.clock.advance(seconds=1)
        second.click(A, 1, 1, viewer="ana")
        second.statistics()
        found = rig.geo.statistics()
    assert (found.sessions.count, found.sessions.success, found.rating_sessions.count) == (1, 1, 0)


def test_the_buffer_is_bounded_and_written_at_a_stop(sqlite_rig, monkeypatch):
    sqlite_rig.geo.import_ratings([Rating(A, 1, 1)])
    sqlite_rig.geo.click(A, 1, 1)
    monkeypatch.setattr(usage, "MAX_WAITING", 0)
    sqlite_rig.geo.click(A, 1, 1)
    assert "renown_geo_usage_dropped_total 1.0" in sqlite_rig.geo.metrics()
    sqlite_rig.stop()
    assert sqlite_rig.geo.statistics().clicks == 1
