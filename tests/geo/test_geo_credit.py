from datetime import UTC, datetime

import pytest

from benchmarks.economy import strategies
from renown import Rating, errors
from support import eventually, every

A, B = "https://example.org/a", "https://example.org/b"


def lines(geo, user):
    return [(e.kind, e.amount, e.budget, e.url) for e in every(geo.statement, user, limit=1)]


def test_a_statement_explains_the_budget(rig):
    geo = rig.geo
    assert lines(geo, "ana") == [("opening", 100, 100, "")]
    geo.rate("ana", A, 1, 1, 10)
    geo.pay_bonuses(close_current=True)
    assert [geo.grant("ana", 7, request_id="g").budget for _ in range(2)] == [102, 102]
    assert lines(geo, "ana") == [
        ("grant", 7, 102, ""),
        ("bonus", 5, 95, A),
        ("bid", -10, 90, A),
        ("opening", 100, 100, ""),
    ]
    for amount in 0, -5, 10**9 + 1:
        with pytest.raises(errors.InvalidArgument, match="amount"):
            geo.grant("ana", amount)


def test_the_allowance_accrues_with_no_write_and_a_new_rate_is_not_backdated(rig):
    rig.configure(allowance=10, bonus=0)
    rig.geo.rate("ana", A, 1, 1, 99)
    rig.clock.advance(days=3)
    assert [rig.geo.account(user).budget for user in ("ana", "new")] == [31, 100]
    owed = lines(rig.geo, "ana")
    assert owed[0] == ("allowance", 30, 31, "")
    assert rig.geo.rate("ana", A, 1, 1, 30).budget == 1
    assert lines(rig.geo, "ana")[1:] == owed
    rig.geo.pay_bonuses(close_current=True)
    rig.stop()
    rig.configure(allowance=1)
    rig.clock.advance(days=1)
    assert rig.geo.account("ana").budget == 12
    assert rig.audit("geo") == []


def test_every_scheduler_runs_and_a_period_is_paid_once(rig, tmp_path):
    rig.configure(pay_on_schedule=True, allowance=3)
    with rig.replica(tmp_path / "other") as other:
        servers = [rig.geo, other.geo] if rig.settings.database_url else [rig.geo]
        servers[-1].rate("ana", A, 1, 1, 10)
        rig.clock.advance(days=1)
        eventually(rig.geo.bonuses)
        for geo in servers:
            assert geo.pay_bonuses() == []
            assert [bonus.amount for bonus in geo.bonuses()] == [5]
        assert [geo.rate("ana", A, 1, 1, 1).budget for geo in servers] == [97, 96][: len(servers)]
    assert rig.audit("geo") == []


def test_standings_foretell_the_payout_and_the_list_can_be_followed(rig):
    geo = rig.geo
    assert geo.standings() == []
    for number in range(70):
        geo.rate(f"u{number}", A, 1, number * 2, 2 + number)
    standings = every(geo.standings, limit=30)
    assert geo.standings().period_ends_at == datetime(2030, 1, 2, tzinfo=UTC)
    assert geo.standings(area="T") == [s for s in standings if s.area[0] == "t"] != []
    assert geo.standings(area="s000") == standings[:1]
    payout = geo.pay_bonuses(close_current=True)
    assert [(s.area, s.user, s.amount) for s in standings] == [
        (b.area, b.user, b.amount) for b in payout
    ]
    assert len(payout) == 70
    assert payout == every(geo.bonuses, limit=30)
    assert payout == every(geo.bonuses, newest_first=True, limit=30)[::-1]
    geo.rate("ana", B, 1, 1, 10)
    assert geo.pay_bonuses(close_current=True) == geo.bonuses(after_id=payout[-1].id) != []


def test_finer_areas_have_their_own_contributors_and_winners(rig):
    rig.configure(bonus_area_length=5)
    geo = rig.geo
    geo.import_ratings([Rating(B, 90, 180, user="old")])
    votes = [("ana", A, 48.86, 2.35), ("ben", A, 48.861, 2.351), ("cy", A, 48.95, 2.35)]
    receipts = [geo.rate(*vote, 10) for vote in [*votes, ("dee", B, 90, 180)]]
    assert [(r.area, r.contributed) for r in receipts] == [
        ("u09tv", True),
        ("u09tv", False),
        ("u09wm", True),
        ("zzzzz", False),
    ]
    assert [(c.user, c.score) for c in geo.contributors(48.86, 2.35)] == [("ana", 20)]
    assert [s.user for s in every(geo.standings, area="u09", limit=1)] == ["ana", "cy"]
    rig.stop()
    rig.configure(bonus_area_length=3)
    paid = [(b.area, b.user, b.amount) for b in rig.geo.pay_bonuses(close_current=True)]
    assert paid == [("u09tv", "ana", 10), ("u09wm", "cy", 5), ("zzzzz", "old", 5)]
    assert rig.geo.rate("cy", A, 48.95, 2.35, 2).area == "u09"


def test_no_simulated_strategy_prints_credit_under_the_cap():
    prices = [float(row[-1]) for row in strategies.rows(cap_percent=50)]
    assert len(prices) == len(strategies.STRATEGIES)
    assert max(prices) == 2
