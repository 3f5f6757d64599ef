from dataclasses import replace
from functools import partial

import pytest
from feedback_samples import day, scores

from renown import Feedback, errors
from reputation_service.store import importing
from service_kit.pending import Imports, PendingImport
from support import every


def counts(report):
    return report.added, report.changed, report.unchanged


def test_rows_with_no_id_are_known_by_their_values_and_occurrence(rig):
    load, row = rig.reputation.import_feedback, Feedback("ana", "web", 0.5, day(0))
    assert counts(load([row, row])) == (2, 0, 0)
    assert counts(load([replace(row, category=" WEB "), row, row])) == (1, 0, 2)
    rig.reputation.record("ana", "web", 0.5, at=day(0))
    assert counts(load([row] * 4)) == (0, 0, 4)
    assert counts(load([row], market="other")) == (1, 0, 0)
    assert counts(load([])) == (0, 0, 0)

    undated = [Feedback("ben", "web", 0.5)]
    assert counts(load(undated)) == (1, 0, 0)
    rig.clock.advance(days=1)
    assert counts(load(undated)) == (0, 0, 1)
    assert counts(load([*undated, Feedback("ben", "web", 0.6)])) == (2, 0, 0)
    assert rig.audit("reputation") == []


def test_ids_are_shared_with_record_and_equal_times_keep_their_order(rig):
    reputation = rig.reputation

    def row(score, id=None, worker="ana"):
        return Feedback(worker, "web", score, day(0), id)

    reputation.import_feedback([row(0.9, "z"), row(0, worker="ben"), row(0.1), row(0.5, "a")])
    reputation.record_many([row(0.3, "r")])
    assert reputation.predict_quality("ana", "web").count == 4
    report = reputation.import_feedback([row(0.2), row(0.3, "r"), row(0, "z"), row(0.8, "z")])
    assert (counts(report), report.superseded) == ((1, 1, 1), 1)
    assert reputation.record("ana", "web", 0.5, id="a").outcome == "unchanged"
    assert counts(reputation.import_feedback([Feedback("ana", "web", 0.4, id="r")])) == (0, 1, 0)
    assert scores(reputation, "ana") == [0.8, 0.1, 0.5, 0.4, 0.2]
    assert reputation.predict_quality("ana", "web").count == 5
    assert rig.audit("reputation") == []


def test_an_export_reads_back_here_and_elsewhere(rig):
    reputation = rig.reputation
    rows = [Feedback(f"w{n % 3}", "web", (n * 7 % 10) / 10, day(n % 2)) for n in range(10)]
    reputation.import_feedback(rows)
    reputation.record("w0", "a/b", 1 / 3, rater="cy", weight=2.5)
    reputation.record("w1", "web", 1, id="=1")
    exported = every(reputation.export_feedback, limit=5)
    assert exported == list(reputation.export_feedback())
    assert counts(reputation.import_feedback(exported)) == (0, 0, 12)

    report = reputation.import_feedback([*exported, *rows], market="copy")
    assert (counts(report), report.superseded) == ((12, 0, 0), 10)
    assert counts(reputation.import_feedback(exported, market="again")) == (12, 0, 0)
    assert every(partial(reputation.export_feedback, market="again"), limit=7) == exported
    assert rig.audit("reputation") == []


def test_a_refused_or_dry_import_does_not_even_make_its_market(rig):
    load = partial(rig.reputation.import_feedback, market="stars")
    rows = [Feedback("ana", "web", 1), Feedback("ana", "web", 4, line=12), Feedback("", "web", 1)]
    with pytest.raises(errors.InvalidArgument, match=r"line 12: score.*\nline 3: worker"):
        load(rows)
    report = load(rows, scale=(1, 5), dry_run=True)
    assert (report.added, [(p.line, p.field) for p in report.problems]) == (2, [(3, "worker")])
    with pytest.raises(errors.NotFound):
        rig.reputation.market("stars")

    assert load(rows[:2], scale=(1, 5), request_id="once").added == 2
    assert load(rows[:2], scale=(1, 5), request_id="once").added == 2
    assert scores(rig.reputation, "ana", market="stars") == [1, 4]
    with pytest.raises(errors.Conflict):
        load(rows[:2], scale=(0, 5), dry_run=True)


@pytest.fixture
def before_publishing(monkeypatch):
    """Runs a function once, when an import has copied everything and shown nothing."""

    def arrange(act):
        def publish(*arguments):
            monkeypatch.setattr(PendingImport, "publish", original)
            act()
            return original(*arguments)

        original = PendingImport.publish
        monkeypatch.setattr(PendingImport, "publish", publish)

    return arrange


def test_writes_during_the_copy_see_none_of_it_and_no_id_ends_up_twice(rig, before_publishing):
    reputation, seen = rig.reputation, []
    reputation.record_many([Feedback("ana", "web", 0.1, day(n), id) for n, id in enumerate("abc")])

    def write():
        reputation.record("ana", "web", 0.2, id="a")
        reputation.delete_feedback("b")
        reputation.record("ben", "web", 0.2, id="d")
        reputation.record("ben", "web", 0.3, id="e")
        seen.extend([scores(reputation, "ana"), reputation.predict_quality("ana", "web").count])

    before_publishing(write)
    reputation.import_feedback([Feedback("ana", "web", 0.9, id=id) for id in "abcd"])
    assert seen == [[0.2, 0.1], 2]
    assert (scores(reputation, "ana"), scores(reputation, "ben")) == ([0.9] * 4, [0.3])
    assert [p.count for p in reputation.predict_many([("ana", "web"), ("ben", "web")])] == [4, 1]
    assert rig.audit("reputation") == []


def test_an_import_is_refused_if_the_scale_changes_under_it(sqlite_rig, before_publishing):
    reputation = sqlite_rig.reputation
    before_publishing(lambda: reputation.declare_market(low=1, high=5))
    with pytest.raises(errors.Conflict, match="1 to 5"):
        reputation.import_feedback([Feedback("ana", "web", 0.5)])
    assert sqlite_rig.audit("reputation") == []


def test_an_abandoned_import_is_never_seen_and_is_dropped(rig, monkeypatch):
    def fail(*arguments):
        raise errors.Unavailable("lost the disk")

    def stored():
        with rig.store("reputation").snapshot() as record:
            tables = "feedback", "feedback_keys", "given_ids"
            return [record.value(f"SELECT COUNT(*) FROM {table}") for table in tables]

    rig.reputation.record("ana", "web", 0.1, id="a")
    with monkeypatch.context() as crash:
        crash.setattr(importing._Import, "_publish", fail)
        crash.setattr(Imports, "_drop_pending", lambda self: None)
        with pytest.raises(errors.Unavailable):
            rig.reputation.import_feedback([Feedback("ana", "web", 0.9, id=id) for id in "ab"])
        assert (stored(), scores(rig.reputation, "ana")) == ([3, 3, 3], [0.1])
        assert rig.audit("reputation") == []
        rig.stop()
    rig.start("reputation")
    rig.stop()  # Waits for the chores, which run once at the start.
    assert stored() == [1, 1, 1]
