import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from feedback_samples import day, numbers, same_as, simulated
from feedback_samples import fits_in_process as fits_in_process

from renown import Feedback, errors
from renown_app import maintenance
from reputation_service.store import histories, markets, models
from service_kit.storage.sqlite import SqliteConnection
from support import metric

WEB, LOGOS = "tech/web", "design/logos"


def fitted(rig, method="pooled"):
    rig.reputation.import_feedback(simulated())
    rig.reputation.refit(method)
    return rig.reputation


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
    with pytest.raises(errors.InvalidArgument, match=r"questions\[1\]"):
        reputation.predict_many([("ana", WEB), ("ana", "")])


def test_a_cached_worker_costs_no_query_and_any_number_of_others_cost_one(sqlite_rig, monkeypatch):
    reputation, read, rows = fitted(sqlite_rig), [], SqliteConnection.rows

    def counting(self, sql, *parameters):
        found = rows(self, sql, *parameters)
        if "FROM people p" in sql:
            read.append(len(found))
        return found

    monkeypatch.setattr(SqliteConnection, "rows", counting)
    everyone = [f"w{n}" for n in range(80)]
    reputation.rank(WEB, everyone)
    reputation.rank(LOGOS, everyone)
    assert read == [len(simulated())]
    reputation.record("w0", WEB, 0.5)
    assert read[1:] == [1]
    reputation.predict_quality("w0", WEB)
    assert len(read) == 2
    for _ in range(3):  # Late feedback waits for a prediction to read the history again.
        reputation.record("w0", WEB, 0.5, at=day(0))
    assert read[2:] == [1]


def test_a_write_during_a_read_is_not_hidden_by_the_cache(sqlite_rig, monkeypatch):
    reputation, of_workers = sqlite_rig.reputation, histories.of_workers
    reputation.record("ana", WEB, 0.5)

    def read_then_write(*arguments):
        monkeypatch.setattr(histories, "of_workers", of_workers)
        found = of_workers(*arguments)
        reputation.record("ana", WEB, 0.5)
        reputation.predict_quality("ben", WEB)  # Has the server take in that write.
        return found

    monkeypatch.setattr(histories, "of_workers", read_then_write)
    assert [reputation.predict_quality("ana", WEB).count for _ in range(2)] == [1, 2]


def test_writes_and_reads_racing_on_one_worker_never_refold_or_miss_a_score(rig):
    reputation = rig.reputation
    reputation.record("ana", WEB, 0.5)
    reputation.predict_quality("ana", WEB)

    def write_then_read(_):
        before = reputation.predict_quality("ana", WEB).count
        reputation.record("ana", WEB, 0.5)
        return reputation.predict_quality("ana", WEB).count > before

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(write_then_read, range(90)))
    assert reputation.predict_quality("ana", WEB).count == 91
    assert metric(reputation, 'cache_lookups_total{result="miss"}') == 1


def test_the_cache_keeps_to_its_bound(sqlite_rig):
    sqlite_rig.configure(cache_mb=1)
    reputation, workers = sqlite_rig.reputation, [f"w{n}" for n in range(2000)]
    reputation.record_many([Feedback(worker, WEB, 0.5) for worker in workers])
    for _ in range(2):
        assert {p.count for p in reputation.rank(WEB, workers)} == {1}
    assert 2**19 < metric(reputation, "cache_bytes") <= 2**20
    assert 0 < metric(reputation, 'cache_lookups_total{result="hit"}') < 2000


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
