from datetime import UTC, datetime

from renown import Rating

A, B = "https://example.org/a", "https://example.org/b"


def paid(geo, **options):
    return [(b.user, b.area, b.url, b.amount) for b in geo.pay_bonuses(**options)]


def test_a_period_is_paid_once_after_midnight_and_missed_ones_are_caught_up(rig):
    geo = rig.geo
    geo.rate("ana", A, 1, 1, 10)
    early = geo.pay_bonuses()
    assert (early, early.period_ends_at) == ([], datetime(2030, 1, 2, tzinfo=UTC))
    rig.clock.advance(hours=12)
    geo.rate("ben", A, 1, 1, 7)
    geo.rate("ben", B, 1, 1, 6)
    rig.clock.advance(days=3)
    assert paid(geo) == [("ana", "s00", A, 5), ("ana", "s00", A, 3)]
    assert paid(geo) == []
    assert geo.account("ana").budget == 98
    assert rig.audit("geo") == []


def test_each_area_has_a_winner_and_a_tie_goes_to_the_page_contributed_first(rig):
    geo = rig.geo
    geo.rate("ana", A, 1, 1, -2)
    geo.rate("ben", B, 1, 1, 8)
    geo.rate("cy", A, 1, 1, 10)
    geo.rate("dee", A, 50, 50, 90)
    geo.rate("eve", A, 50, 50, 90)
    geo.rate("ana", A, -50, -50, 4)
    geo.rate("ben", A, -50, -50, -4)
    geo.rate("ana", A, 20, 20, 1)
    assert paid(geo, close_current=True) == [("ben", "s00", B, 4), ("dee", "v0g", A, 50)]


def test_the_bonus_and_its_cap_are_settings(rig):
    rig.configure(bonus=20, bonus_cap_percent=0)
    rig.geo.rate("ana", A, 1, 1, 1)
    assert paid(rig.geo, close_current=True) == [("ana", "s00", A, 20)]


def test_imports_win_nothing_but_can_make_a_contributor(rig):
    geo = rig.geo
    geo.import_ratings([Rating(A, 1, 1, bid=90, user="ana"), Rating(B, 50, 50, bid=90)])
    assert paid(geo, close_current=True) == []
    assert not geo.rate("ben", A, 1, 1, 10).contributed
    assert geo.rate("ben", B, 50, 50, 10).contributed
    assert paid(geo, close_current=True) == [("ana", "s00", A, 5), ("ben", "v0g", B, 5)]
    assert geo.account("ana").budget == 105


def test_a_retried_payout_gives_the_first_answer_and_closes_nothing_more(rig):
    geo = rig.geo
    geo.rate("ana", A, 1, 1, 10)
    first = paid(geo, close_current=True, request_id="p")
    geo.rate("ana", A, 1, 1, 20)
    assert paid(geo, close_current=True, request_id="p") == first == [("ana", "s00", A, 5)]
    assert paid(geo, close_current=True) == [("ana", "s00", A, 10)]
