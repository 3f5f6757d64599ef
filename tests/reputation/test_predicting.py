import math
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import grpc
import pytest
from feedback_samples import day, fitted, numbers, same_as, simulated
from feedback_samples import fits_in_process as fits_in_process

from renown import Feedback, Prediction, errors
from renown.reputation.v1 import reputation_pb2 as pb
from renown.reputation.v1.reputation_pb2_grpc import ReputationServiceStub
from renown.wire import decode_all
from renown_app import maintenance
from reputation_service.store import histories, markets, models

WEB, LOGOS = "tech/web", "design/logos"


def test_new_feedback_counts_at_once_and_at_means_strictly_before(rig):
    reputation = rig.reputation
    newcomer = reputation.predict_quality("ana", WEB)
    reputation.record("ana", " Tech / WEB ", 0.9, at=day(1))
    after = reputation.predict_quality("ana", WEB)
    assert (newcomer.basis, after.basis) == ("no_history", "posterior_mean")
    assert (
        after.quality > newcomer.quality and after.high - after.low < newcomer.high - newcomer.low
    )
    assert (after.category_count, after.model_version) == (1, 0)

    reputation.record("ana", WEB, 0.1, at=day(36500))
    moments = [day(1), day(1) + timedelta(microseconds=1), day(36500), day(36501), None]
    assert [reputation.predict_quality("ana", WEB, at=at).count for at in moments] == [
        0,
        1,
        1,
        2,
        2,
    ]


@pytest.mark.parametrize("method", ["pooled", "multinomial"])
def test_served_equals_the_backtest_singly_and_in_a_batch(rig, method):
    reputation = fitted(rig, method)
    with rig.store("reputation").snapshot() as record:
        market = markets.get(record, "default")
        feedback = histories.of_market(record, market)
        expected = models.load(record, market, 1)[0].backtest(feedback.table)
    rows = sorted(simulated(), key=lambda row: feedback.keys[row.worker])
    served = reputation.predict_many([(row.worker, row.category, row.at) for row in rows])
    for column in ("quality", "low", "high", "count"):
        values = [getattr(p, column) for p in served]
        assert values == pytest.approx(getattr(expected, column).tolist(), abs=1e-6)
    singly = [reputation.predict_quality(r.worker, r.category, at=r.at) for r in rows[::40]]
    assert numbers(singly) == same_as(served[::40])


def test_cached_equals_uncached_whatever_is_written_and_after_a_restart(rig):
    reputation, rng = fitted(rig), random.Random(0)
    reputation.record_many([Feedback("w1", WEB, 0.7, day(0))] * 60)
    workers, live_ids = ["w0", "w1", "new"], []
    questions = [(worker, category) for worker in workers for category in (WEB, LOGOS)]

    def feedback(id):
        at = rng.choice([None, None, None, day(rng.randrange(3))])
        worker, category, rater = rng.choice(workers), rng.choice([WEB, LOGOS]), rng.choice("ab")
        return Feedback(worker, category, rng.random(), at, id, rater)

    def uncached(step):
        """The same histories under new names."""
        copies = [
            replace(row, worker=f"{row.worker}@{step}", id=None)
            for worker in workers
            for row in reputation.list_feedback(worker, limit=1000)[::-1]
        ]
        reputation.record_many(copies)
        return reputation.predict_many([(f"{w}@{step}", category) for w, category in questions])

    for step in range(40):
        rig.clock.advance(hours=rng.choice([0, 1]))
        match rng.choice("rrrbbcdi") if live_ids else "b":
            case "r":
                row = feedback(None)
                reputation.record(row.worker, row.category, row.score, at=row.at, rater=row.rater)
            case "b":
                live_ids += [r.id for r in reputation.record_many([feedback(None), feedback(None)])]
            case "c":
                reputation.record_many([feedback(rng.choice(live_ids))])
            case "d":
                reputation.delete_feedback(live_ids.pop())
            case "i":
                reputation.import_feedback([feedback(rng.choice(live_ids)), feedback(None)])
        cached = reputation.predict_many(questions)
        assert numbers(cached) == same_as(uncached(step))
    rig.stop()
    assert numbers(rig.reputation.predict_many(questions)) == same_as(cached)
    assert rig.reputation.market().model_version == 1


def test_late_feedback_gives_the_same_model_and_answers_as_feedback_in_order(rig):
    reputation, rows = fitted(rig), list(simulated())
    questions = [(f"w{n}", category) for n in range(20) for category in (WEB, LOGOS)]
    random.Random(0).shuffle(rows)
    for half in (rows[:300], rows[300:]):
        reputation.record_many(half, market="late")
        reputation.predict_many(questions, market="late")
    reputation.refit(market="late")
    late = reputation.predict_many(questions, market="late")
    assert numbers(late) == same_as(reputation.predict_many(questions))


@pytest.mark.parametrize("method", ["pooled", "binomial", "multinomial"])
def test_there_is_always_a_finite_answer(sqlite_rig, method):
    reputation = sqlite_rig.reputation
    first, last = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
    reputation.record_many(
        [Feedback("perfect", WEB, 1, day(-9000))] * 50
        + [Feedback("odd", WEB, 0, first, weight=1e12), Feedback("odd", "x", 1, last, weight=1e-6)]
    )
    questions = [
        (worker, category, at)
        for worker in ("perfect", "odd", "nobody", "w0")
        for category in (WEB, "tech/unseen", "never/seen/before")
        for at in (None, first, last)
    ]
    answers = reputation.predict_many(questions)
    answers += fitted(sqlite_rig, method).predict_many(questions)
    assert all(0 <= p.low <= p.quality <= p.high <= 1 for p in answers)
    assert reputation.predict_quality("perfect", "tech/unseen").basis == "unseen_category"
    assert [row.at for row in reputation.list_feedback("odd")] == [last, first]
    assert math.isfinite(reputation.model().model.validation.squared_error)


def test_explanations_profiles_and_rankings_agree_with_predictions(sqlite_rig):
    reputation = sqlite_rig.reputation
    reputation.declare_market(low=1, high=5)
    reputation.import_feedback(replace(row, score=1 + 4 * row.score) for row in simulated())
    reputation.record_many([Feedback("ana", WEB, 4.2)] * 20 + [Feedback("ana", LOGOS, 2)] * 4)
    assert reputation.profile("ana").skills[0].percentile is None
    reputation.refit()

    p = reputation.predict_quality("ana", "tech/mobile", explain=True)
    parts = {part.category: part for part in p.explanation.parts}
    assert p.basis == "other_categories"
    assert p.explanation.baseline + sum(x.effect for x in parts.values()) == pytest.approx(
        p.quality
    )
    assert p.explanation.baseline == pytest.approx(reputation.rank(p.category, ["new"])[0].quality)
    assert (parts[LOGOS].count, parts[LOGOS].average) == (4, pytest.approx(2))
    assert parts[LOGOS].effect < parts[WEB].effect
    assert p.explanation.average == pytest.approx(92 / 24)

    profile = reputation.profile("ana", limit=5)
    skills = profile.skills + reputation.profile("ana", page_token=profile.next_page_token).skills
    assert (profile.count, len({skill.category for skill in skills})) == (24, 9)
    assert [(s.category, s.category_count) for s in skills[:2]] == [(WEB, 20), (LOGOS, 4)]
    assert skills[0].percentile > 70 and skills[1].percentile < 40 and skills[2].average is None
    singly = reputation.predict_many([("ana", skill.category) for skill in skills])
    assert [skill.quality for skill in skills] == pytest.approx([p.quality for p in singly])

    workers = [f"w{n}" for n in range(80)]
    by_quality, by_low = (reputation.rank(WEB, workers * 2, by=by) for by in ("quality", "low"))
    predicted = reputation.predict_many([(worker, WEB) for worker in workers])
    assert by_quality == sorted(predicted, key=lambda p: -p.quality) != by_low
    assert by_low == sorted(predicted, key=lambda p: -p.low)
    assert [p.worker for p in reputation.rank(WEB, ["z", "a", "m"])] == ["z", "a", "m"]
    assert reputation.rank(WEB, []) == reputation.predict_many([]) == []


@pytest.mark.parametrize("name", ["", " \t", "a\0b", "x" * 257, None, 7])
def test_a_bad_name_in_a_batch_is_refused_as_it_is_alone(sqlite_rig, name):
    reputation = sqlite_rig.reputation
    for field, question in (("worker", (name, WEB)), ("category", ("ana", name))):
        with pytest.raises(errors.InvalidArgument) as alone:
            reputation.predict_quality(*question)
        with pytest.raises(errors.InvalidArgument) as among:
            reputation.predict_many([("ana", WEB), question])
        assert among.value.field == f"questions[1].{field}"
        assert among.value.message == f"questions[1]: {alone.value.message}"
    with pytest.raises(errors.InvalidArgument, match="workers"):
        reputation.rank(WEB, ["ana", name])


def test_an_answer_in_rows_is_the_answer_in_columns(sqlite_rig):
    reputation, workers = fitted(sqlite_rig), ["w0", "nobody", "w1", "w2"]
    with grpc.insecure_channel(sqlite_rig.start("reputation")) as channel:
        stub = ReputationServiceStub(channel)
        ranked = stub.RankWorkers(pb.RankWorkersRequest(category=WEB, workers=workers))
        questions = [pb.Question(worker=worker, category=WEB) for worker in workers]
        batch = stub.BatchPredictQuality(pb.BatchPredictQualityRequest(questions=questions))
    assert decode_all(Prediction, ranked.predictions) == reputation.rank(WEB, workers)
    in_columns = reputation.predict_many([(worker, WEB) for worker in workers])
    assert decode_all(Prediction, batch.predictions) == in_columns
    assert len(in_columns) == 4 and not batch.HasField("columns")


def test_a_question_is_a_pair_or_a_triple_of_any_ordered_kind(sqlite_rig):
    reputation = sqlite_rig.reputation
    reputation.record("ana", WEB, 0.9, at=day(1))
    for mixed in ([("ana", WEB), ("ana", WEB, day(0))], [["ana", WEB], iter(("ana", WEB, day(0)))]):
        assert [p.count for p in reputation.predict_many(mixed)] == [1, 0]
    for bad in ("ab", ("ana",), {"ana", WEB}):
        with pytest.raises(errors.InvalidArgument, match=r"questions\[1\]: question must be"):
            reputation.predict_many([("ana", WEB), bad])


@pytest.mark.parametrize("rig", ["postgres"], indirect=True)
def test_a_replica_sees_each_write_and_model_and_forgets_what_a_restore_took(rig, tmp_path):
    one = fitted(rig)
    with rig.replica(tmp_path / "replica") as replica:
        other = replica.reputation

        def seen():
            p = other.predict_quality("ana", WEB)
            assert p == one.predict_quality("ana", WEB)
            return p.count, p.model_version

        assert seen() == (0, 1)
        one.record("ana", WEB, 0.9, id="a")
        assert seen() == (1, 1)
        maintenance.backup(rig.settings, tmp_path / "backup")
        one.import_feedback([Feedback("ana", WEB, 0.2)])
        one.refit("binomial")
        assert seen() == (2, 2)

        rig.stop()
        maintenance.restore(rig.settings, tmp_path / "backup", replace=True)
        one = rig.reputation
        one.refit("multinomial")  # Version 2 again, and another model.
        assert seen() == (1, 2)
        one.erase_worker("ana")
        assert seen() == (0, 2)
