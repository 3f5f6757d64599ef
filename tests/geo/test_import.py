from datetime import UTC, datetime

import pytest

from geo_service.ledger import importing
from renown import Rating, errors

A, B = "https://example.org/a", "https://example.org/b"


def counts(report):
    return report.added, report.changed, report.unchanged


def world(geo):
    return [(item.url, item.title, item.lat, item.score) for item in geo.query(0, 0, 30_000)]


def test_rows_with_no_id_are_known_by_their_values_and_occurrence(rig):
    twice = [Rating(A, 1, 1), Rating(A, 1, 1)]
    assert counts(rig.geo.import_ratings(twice)) == (2, 0, 0)
    assert counts(rig.geo.import_ratings(twice)) == (0, 0, 2)
    assert counts(rig.geo.import_ratings([Rating(B, 2, 2), *twice, Rating(A, 1, 1)])) == (2, 0, 2)
    assert counts(rig.geo.import_ratings([])) == (0, 0, 0)
    assert world(rig.geo) == [(A, "", 1, 3), (B, "", 2, 1)]


def test_a_new_version_of_an_id_replaces_the_old(rig):
    geo = rig.geo
    geo.import_ratings([Rating(A, 1, 1, "Typo", bid=5, id="007"), Rating(B, 1, 1, id="7")])
    assert world(geo) == [(A, "Typo", 1, 5), (B, "", 1, 1)]
    report = geo.import_ratings(
        [Rating(A, 9, 9, id="007"), Rating(A, 50, 50, "Fixed", bid=2, id="007")]
    )
    assert (counts(report), report.superseded) == ((0, 1, 0), 1)
    assert world(geo) == [(A, "Fixed", 50, 2), (B, "", 1, 1)]
    assert counts(geo.import_ratings([Rating(A, 1, 1, "Typo", bid=5, id="007")])) == (0, 1, 0)
    assert world(geo) == [(A, "Typo", 1, 5), (B, "", 1, 1)]
    assert rig.audit("geo") == []


def test_the_earliest_backer_contributes_and_a_correction_keeps_that(rig):
    geo = rig.geo
    early, late = datetime(2001, 1, 1, tzinfo=UTC), datetime(2002, 1, 1, tzinfo=UTC)
    geo.import_ratings(
        [Rating(A, 1, 1, user="ben", at=late), Rating(A, 1, 1, user="ana", at=early, id="x")]
    )
    geo.import_ratings([Rating(A, 1, 1, user="ana", at=early, bid=2, id="x")])
    geo.rate("cy", A, 1, 1, 10)
    assert [bonus.user for bonus in geo.pay_bonuses(close_current=True)] == ["ana"]


def test_bad_rows_are_named_by_line_and_nothing_is_stored(rig):
    rows = [Rating(A, 1, 1), Rating(A, 91, 1, line=12), Rating("nope", 1, 1)]
    with pytest.raises(errors.InvalidArgument, match=r"line 12: lat.*\nline 3: url") as refusal:
        rig.geo.import_ratings(rows)
    assert refusal.value.reason == "BAD_ROWS"
    report = rig.geo.import_ratings(rows, dry_run=True)
    assert (report.added, [(p.line, p.field) for p in report.problems]) == (
        1,
        [(12, "lat"), (3, "url")],
    )
    assert world(rig.geo) == []


def test_a_source_that_fails_midway_stores_nothing_and_raises_its_own_error(sqlite_rig):
    def rows():
        yield from (Rating(f"{A}/{n}", 1, 1) for n in range(8000))
        raise KeyError("source")

    with pytest.raises(KeyError, match="source"):
        sqlite_rig.geo.import_ratings(rows())
    assert world(sqlite_rig.geo) == []


@pytest.mark.parametrize("completes", [True, False])
def test_a_vote_during_the_copy_sees_none_of_it(rig, monkeypatch, completes):
    geo, copy_keys, seen = rig.geo, importing._Import._copy_keys, []
    geo.rate("ana", B, 1, 1, 1)

    def copy_keys_then_vote(self):
        copy_keys(self)
        seen.extend([geo.rate("ben", A, 1, 1, 3).contributed, world(geo)])
        if not completes:
            raise errors.Unavailable("lost the disk")

    rows = [Rating(A, 1, 1, "A", user="cy"), Rating(B, 1, 1, "B"), Rating(f"{B}2", 1, 1)]
    before = [(A, "", 1, 3), (B, "", 1, 1)]
    with monkeypatch.context() as patch:
        patch.setattr(importing._Import, "_copy_keys", copy_keys_then_vote)
        if not completes:
            with pytest.raises(errors.Unavailable):
                geo.import_ratings(rows)
            assert world(geo) == before
            patch.undo()
        assert counts(geo.import_ratings(rows)) == (3, 0, 0)
    assert seen == [True, before]
    assert world(geo) == [(A, "A", 1, 4), (B, "B", 1, 2), (f"{B}2", "", 1, 1)]
    assert rig.audit("geo") == []


def test_a_row_that_is_not_a_rating_is_named_and_nothing_is_stored(sqlite_rig):
    with pytest.raises(errors.InvalidArgument, match=r"rows\[1\]: rating must be a Rating"):
        sqlite_rig.geo.import_ratings([Rating(A, 1, 1), {"url": B, "lat": 1, "lon": 1}])
    assert world(sqlite_rig.geo) == []
