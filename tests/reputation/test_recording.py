import math
from functools import partial

import numpy as np
import pytest
from feedback_samples import day, numbers, same_as, scores

from renown import Feedback, errors
from reputation_service.store import markets
from support import every


def test_markets_are_separate_and_only_the_default_always_exists(rig):
    reputation = rig.reputation
    assert reputation.predict_quality("ana", "web").count == 0
    assert [market.name for market in reputation.list_markets()] == ["default"]
    for read in (
        partial(reputation.predict_quality, "ana", "web"),
        partial(reputation.rank, "web", ["ana"]),
        partial(reputation.list_feedback, "ana"),
        reputation.export_feedback,
        reputation.list_models,
        reputation.refit,
    ):
        with pytest.raises(errors.NotFound, match="'drivers'"):
            read(market="drivers")

    reputation.record("ana", "web", 0.9, id="1", market="drivers")
    reputation.record("ana", "web", 0.1, id="1", market="default")
    assert (scores(reputation, "ana"), scores(reputation, "ana", market="drivers")) == (
        [0.1],
        [0.9],
    )
    listed = every(reputation.list_markets, limit=1)
    assert [(m.name, m.feedback_count) for m in listed] == [("default", 1), ("drivers", 1)]


def test_a_scale_is_declared_and_never_guessed(rig):
    reputation = rig.reputation
    with pytest.raises(errors.InvalidArgument, match=r"from 0 to 1.*not 4\.0.*declare_market"):
        reputation.record("ana", "web", 4, market="stars")
    with pytest.raises(errors.NotFound):
        reputation.market("stars")

    reputation.declare_market("stars", low=0, high=10)
    assert reputation.predict_quality("ana", "web", market="stars").quality == 5
    reputation.declare_market("stars", low=1, high=5)
    reputation.record("ana", "web", 4, market="stars")
    reputation.record("ana", "web", 0.75)
    plain, stars = (reputation.predict_quality("ana", "web", market=m) for m in (None, "stars"))
    assert numbers([stars])[:3] == pytest.approx([1 + 4 * x for x in numbers([plain])[:3]])

    assert reputation.declare_market("stars", low=1, high=5).feedback_count == 1
    with pytest.raises(errors.Conflict, match="1 to 5"):
        reputation.declare_market("stars", low=0, high=5)
    for low, high in ((1, 1), (5, 1), (0, math.inf), (math.nan, 1)):
        with pytest.raises(errors.InvalidArgument):
            reputation.declare_market("other", low=low, high=high)


def test_sub_scores_are_averaged_and_each_must_be_on_the_scale(sqlite_rig):
    reputation = sqlite_rig.reputation
    reputation.declare_market(low=0, high=0.1)
    reputation.record("ana", "web", [0.1, 0.0])
    reputation.record("ana", "web", [0.1] * 3)
    assert scores(reputation, "ana") == [0.05, 0.1]
    with pytest.raises(errors.InvalidArgument) as refusal:
        reputation.record("ana", "web", [0.15, 0.0])
    assert refusal.value.field == "sub_scores"


def test_bad_feedback_is_named_and_its_whole_batch_refused(sqlite_rig):
    reputation, good = sqlite_rig.reputation, {"worker": "ana", "category": "web", "score": 0.5}
    for field, values in {
        "worker": ["", " ", "a" * 257, "a\0", 7],
        "category": ["", " / ", "a/" * 17],
        "score": [None, [], math.nan, math.inf, -0.1, "good"],
        "weight": [0, -1, math.nan, 1e300],
        "at": [day(0).replace(tzinfo=None), "today"],
        "id": ["i" * 257],
    }.items():
        for value in values:
            with pytest.raises(errors.InvalidArgument) as refusal:
                reputation.record_many([Feedback(**good), Feedback(**good | {field: value})])
            assert refusal.value.field == f"feedback[1].{field}"
    with pytest.raises(errors.InvalidArgument, match="limit is 10,000"):
        reputation.record_many([Feedback(**good)] * 10_001)
    assert reputation.market().feedback_count == 0


def test_an_id_replaces_and_a_correction_keeps_its_place(rig):
    reputation = rig.reputation
    record = partial(reputation.record, "ana", "web")
    assert record(0.1, id="007").outcome == "added"
    assert record(0.5, id="7").outcome == "added"
    assert reputation.predict_quality("ana", "web").count == 2
    rig.clock.advance(days=1)
    assert record(0.1, id="007").outcome == "unchanged"
    assert record(0.9, id="007").outcome == "changed"
    assert scores(reputation, "ana") == [0.9, 0.5]

    at = reputation.list_feedback("ana")[0].at
    reputation.record_many([Feedback("ben", "web", 0.9, at), Feedback("ben", "web", 0.5, at)])
    ana, ben = reputation.predict_many([("ana", "web"), ("ben", "web")])
    assert numbers([ana]) == same_as([ben])

    reputation.record("ben", "web", 0.9, id="007")
    assert [p.count for p in reputation.predict_many([("ana", "web"), ("ben", "web")])] == [1, 3]
    assert scores(reputation, "ben") == [0.9, 0.9, 0.5]
    assert rig.audit("reputation") == []


def test_a_batch_acts_as_its_items_would_in_turn(rig):
    rows = [Feedback("ana", "web", score, id="x") for score in (0.1, 0.1, 0.2)]
    rows += [Feedback("ana", "web", 0.3, day(0))] * 2 + [Feedback("ana", "web", 0.4)] * 2
    receipts = rig.reputation.record_many(rows, request_id="once")
    assert [r.outcome for r in receipts] == ["added", "unchanged", "changed"] + ["added"] * 4
    assert rig.reputation.record_many(rows, request_id="once") == receipts
    assert scores(rig.reputation, "ana") == [0.3, 0.3, 0.2, 0.4, 0.4]
    assert {row.id for row in rig.reputation.list_feedback("ana")} == {r.id for r in receipts}
    with pytest.raises(errors.Conflict):
        rig.reputation.record_many(rows[:1], request_id="once")


def test_any_feedback_can_be_corrected_or_deleted_by_its_id(rig):
    reputation = rig.reputation
    first, second = (reputation.record("ana", "web", 0.2, at=day(0)).id for _ in range(2))
    assert reputation.predict_quality("ana", "web").count == 2
    reputation.delete_feedback(first, request_id="once")
    reputation.delete_feedback(first, request_id="once")
    assert reputation.predict_quality("ana", "web").count == 1
    with pytest.raises(errors.NotFound):
        reputation.delete_feedback(first)

    reputation.record_many([Feedback("ana", "web", 0.2, day(0))] * 2)
    assert reputation.record("ana", "web", 0.8, id=second).outcome == "changed"
    assert scores(reputation, "ana") == [0.8, 0.2, 0.2]
    assert rig.audit("reputation") == []


def test_lists_page(rig):
    reputation = rig.reputation
    rows = [Feedback(f"w{n % 4}", "web", n / 20, day(n % 3)) for n in range(20)]
    reputation.record_many([*rows, Feedback("v", "web", 1, rater="wz")])
    history = every(partial(reputation.list_feedback, "w0"), limit=2)
    assert [round(row.score * 20) for row in history] == [8, 16, 4, 12, 0]
    workers = every(partial(reputation.list_workers, "w"), limit=3)
    assert [(w.name, w.count) for w in workers] == [(f"w{n}", 5) for n in range(4)]
    assert workers[0].average == pytest.approx(0.4)
    assert [worker.name for worker in reputation.list_workers("v")] == ["v"]


def test_categories_and_markets_are_bounded(sqlite_rig, monkeypatch):
    reputation = sqlite_rig.reputation
    monkeypatch.setattr(markets, "MAX_CATEGORIES", 2)
    monkeypatch.setattr(markets, "MAX_MARKETS", 2)
    rows = [Feedback("ana", path, 1) for path in ("a", " A ", "b", "c")]
    for store in (reputation.record_many, reputation.import_feedback):
        with pytest.raises(errors.InvalidArgument, match="'c' is new"):
            store(rows)
    reputation.record_many(rows[:3], market="one")
    with pytest.raises(errors.InvalidArgument, match="'two' is new"):
        reputation.record_many(rows[:1], market="two")


def test_an_erased_name_is_gone_as_worker_rater_and_part_of_an_id(rig):
    reputation, name = rig.reputation, "zebediah"
    crowd = [Feedback(f"ze{n}", "web", 0.5, id=f"job-ze{n}") for n in range(1500)]
    rated = Feedback("ana", "web", 0.7, day(0), id=f"by-{name}", rater=name)
    reputation.record(name, "web", 0.9, id=f"job-{name}", rater="ana")
    reputation.record(name, "web", 0.9, market="other")
    reputation.import_feedback([*crowd, rated, Feedback(name, "web", 0.1, id=f"old-{name}")])
    reputation.delete_feedback(f"old-{name}")
    assert reputation.predict_quality(name, "web").count == 1

    def files_with_the_name():
        files = [path for path in rig.settings.data.rglob("*") if path.is_file()]
        return [path for path in files if name.encode() in path.read_bytes()]

    erased = reputation.erase_worker(name)
    assert (erased.deleted, erased.anonymised, erased.remaining_markets) == (1, 1, ["other"])
    assert reputation.predict_quality(name, "web").count == 0
    assert reputation.predict_quality(name, "web", market="other").count == 1
    assert files_with_the_name() or rig.settings.database_url

    assert reputation.erase_worker(name, all_markets=True).remaining_markets == []
    assert files_with_the_name() == []
    with rig.store("reputation").snapshot() as record:
        assert all(name not in str(record.rows(f"SELECT * FROM {t}")) for t in record.tables())
    (kept,) = reputation.list_feedback("ana")
    assert (kept.score, kept.rater) == (0.7, None)
    assert reputation.import_feedback([rated], dry_run=True).added == 0
    reputation.delete_feedback(kept.id)
    assert rig.audit("reputation") == []


@pytest.mark.parametrize("kind", [np.array, iter])
def test_arrays_and_generators_serve_as_lists(sqlite_rig, kind):
    reputation = sqlite_rig.reputation
    reputation.import_feedback([Feedback("ana", "web", kind([4, 5]))], scale=kind([1, 5]))
    assert scores(reputation, "ana") == [4.5]
    assert reputation.predict_many([kind(["ana", "web"])])[0].count == 1
    for wrong in ("45", {4: 5}, {4, 5}):
        with pytest.raises(errors.InvalidArgument, match="score must be a number"):
            reputation.record("ana", "web", wrong)
