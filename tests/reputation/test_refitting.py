import math
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from feedback_samples import day, simulated
from feedback_samples import fits_in_process as fits_in_process

from renown import Feedback, errors
from reputation_service import fitting
from reputation_service.model import methods, pooled
from support import eventually, every, metric

WEB = "tech/web"


def newcomers(seed):
    return [replace(row, worker=f"{seed}{row.worker}") for row in simulated(200, seed)]


def tamper(rig, sql, *parameters):
    rig.stop()
    with closing(rig.store("reputation").connect(writing=True)) as record:
        record.execute(sql, *parameters)


def test_a_worker_process_reads_the_record_and_its_errors_come_back(rig, monkeypatch):
    monkeypatch.undo()
    reputation = rig.reputation
    with pytest.raises(errors.FailedPrecondition, match="no feedback"):
        reputation.evaluate()
    reputation.import_feedback(simulated())
    model = reputation.refit(request_id="once")
    assert (model.version, model.live, model.feedback_count) == (1, True, len(simulated()))
    assert reputation.refit(request_id="once") == model
    assert reputation.predict_quality("w0", WEB).model_version == 1


def test_models_are_numbered_compared_inspected_and_rolled_back(rig):
    reputation = rig.reputation
    reputation.import_feedback(simulated())
    first = reputation.refit()
    before = reputation.predict_quality("w0", WEB)
    assert first.validation.squared_error < first.validation.average_squared_error
    assert (first.comparison.previous_version, first.fitted_at) == (0, rig.clock.now)

    second = reputation.refit("binomial", threshold=0.7, prior=[9, 1], min_history=2)
    assert (second.settings["threshold"], second.settings["prior"]) == (0.7, [9, 1])
    compared = second.comparison
    assert (compared.current, compared.previous) == (second.validation, first.validation)
    assert reputation.predict_quality("w0", WEB).quality != before.quality
    listed = every(reputation.list_models, limit=1)
    assert listed == [second, replace(first, live=False)]
    assert reputation.model().model.settings["equations"]

    detail = reputation.model(1, transfer_between=[WEB, "Tech/Mobile", "writing/editing"], limit=8)
    rest = reputation.model(1, transfer_between=detail.transfer.categories[:2])
    assert detail.categories == rest.categories[:8] and detail.next_page_token
    assert {(c.path, c.group) for c in rest.categories} > {(WEB, "tech")}
    own, sibling, stranger = detail.transfer.rows[0].coefficients
    assert own > sibling > stranger

    assert reputation.roll_back() == first
    assert reputation.predict_quality("w0", WEB) == before
    with pytest.raises(errors.FailedPrecondition):
        reputation.roll_back()
    with pytest.raises(errors.NotFound):
        reputation.roll_back(3)
    assert reputation.roll_back(0).live
    assert reputation.predict_quality("w0", WEB).basis == "posterior_mean"

    reputation.roll_back(1)
    reputation.import_feedback(newcomers(1))
    third = reputation.refit()
    assert (third.version, third.comparison.on_new_feedback) == (3, True)
    assert third.comparison.current.rows == third.comparison.previous.rows < third.validation.rows
    rig.clock.advance(hours=1)
    assert metric(reputation, "model_age_seconds") == 3600
    assert reputation.roll_back().version == 1


def test_wrong_settings_are_named_and_too_little_data_is_no_fault(sqlite_rig):
    reputation = sqlite_rig.reputation
    reputation.declare_market(low=1, high=5)
    with pytest.raises(errors.FailedPrecondition, match="no feedback"):
        reputation.refit()
    reputation.record("ana", WEB, 5)
    for method, field, value in (
        ("pooled", "classes", 3),
        ("binomial", "threshold", 0.6),
        ("binomial", "threshold", math.nan),
        ("binomial", "prior", [1, math.nan]),
        ("multinomial", "classes", 10**9),
        ("multinomial", "samples", 0),
        ("multinomial", "estimate", "guess"),
    ):
        with pytest.raises(errors.InvalidArgument) as refusal:
            reputation.refit(method, **{field: value})
        assert refusal.value.field == field
    for mistake in ({"method": "neural"}, {"theta": 1}):
        with pytest.raises(errors.InvalidArgument):
            reputation.refit(**mistake)
    assert reputation.refit().validation is None
    assert 1 < reputation.predict_quality("ben", WEB).quality <= 5

    reputation.import_feedback(replace(row, score=1 + 4 * row.score) for row in simulated())
    assert reputation.refit("binomial", threshold=3.5).settings["threshold"] == 3.5


def test_a_refit_pauses_nothing(rig, monkeypatch):
    reputation, fit = rig.reputation, fitting.fit
    reputation.import_feedback(simulated())
    fitted, may_finish = threading.Event(), threading.Event()

    def held(*arguments):
        result = fit(*arguments)
        fitted.set()
        may_finish.wait(30)
        return result

    monkeypatch.setattr(fitting, "fit", held)
    with ThreadPoolExecutor() as pool:
        refit = pool.submit(reputation.refit)
        assert fitted.wait(30)
        reputation.record("ana", WEB, 0.9)
        reputation.import_feedback([Feedback("ana", WEB, 0.8, day(0))])
        during = reputation.predict_quality("ana", WEB)
        may_finish.set()
        assert refit.result().feedback_count == len(simulated())
    after = reputation.predict_quality("ana", WEB)
    assert [(p.count, p.model_version) for p in (during, after)] == [(2, 0), (2, 1)]


def test_an_automatic_refit_keeps_the_method_and_its_settings(rig):
    rig.configure(refit_after=1000, refit_check_seconds=0.01)
    reputation = rig.reputation
    reputation.import_feedback(simulated(300)[:500])
    assert reputation.refit("multinomial", classes=7, estimate="sampling", samples=5).version == 1
    reputation.import_feedback(simulated(300))
    latest, _ = eventually(lambda: (found := reputation.list_models())[1:] and found)
    assert (latest.automatic, latest.method) == (True, "multinomial")
    assert (latest.settings["classes"], latest.settings["estimate"]) == (7, "sampling")
    assert latest.comparison.on_new_feedback


def test_an_automatic_refit_that_validates_worse_is_not_promoted(sqlite_rig, monkeypatch):
    sqlite_rig.configure(refit_after=1000, refit_check_seconds=0.01)
    reputation = sqlite_rig.reputation
    reputation.import_feedback(newcomers(1))
    assert eventually(reputation.list_models)[0].automatic
    assert reputation.predict_quality("w0", WEB).model_version == 1

    def misled(table):
        return pooled.fit(replace(table, score=table.score / 4))

    monkeypatch.setattr(methods, "fitter", lambda method, settings: misled)
    reputation.import_feedback(newcomers(2))
    (worse, live) = eventually(lambda: (found := reputation.list_models())[1:] and found)
    assert (worse.promoted, worse.live, live.live) == (False, False, True)
    assert worse.comparison.current.squared_error > worse.comparison.previous.squared_error

    asked = reputation.refit()
    assert (asked.version, asked.live) == (3, True)
    assert reputation.roll_back().version == 1


def test_a_newer_model_is_refused_and_a_damaged_one_can_be_replaced(rig):
    rig.reputation.import_feedback(simulated())
    rig.reputation.refit()
    tamper(rig, "UPDATE models SET format = 2")
    for call in (rig.reputation.refit, lambda: rig.reputation.predict_quality("w0", WEB)):
        with pytest.raises(errors.FailedPrecondition, match="format 2"):
            call()

    tamper(rig, "UPDATE models SET format = 1, content = ?", b"\x80\x04K\x01.")  # A pickle.
    with pytest.raises(errors.DataLoss, match="refit"):
        rig.reputation.predict_quality("w0", WEB)
    assert "damaged" in rig.audit("reputation")[0]
    assert rig.reputation.refit().comparison is None
    with pytest.raises(errors.DataLoss):
        rig.reputation.roll_back()
    rig.reputation.record("w0", WEB, 0.5)
    assert rig.reputation.predict_quality("w0", WEB).model_version == 2


@pytest.mark.parametrize(
    ("sql", "finding"),
    [
        ("UPDATE feedback SET score = 7", "off its market's scale"),
        ("DELETE FROM feedback", "count of feedback"),
        ("DELETE FROM feedback", "keys that outlived"),
        ("DELETE FROM feedback", "ids that outlived"),
        ("DELETE FROM feedback_keys", "cannot be found"),
        ("UPDATE feedback SET key = 'k'", "shares an id"),
        ("DELETE FROM people WHERE name = 'cy'", "rater"),
        ("UPDATE markets SET live_version = 1", "live model is missing"),
    ],
)
def test_the_audit_finds_tampering(sqlite_rig, sql, finding):
    sqlite_rig.reputation.record_many([Feedback("ana", WEB, 1, id=id, rater="cy") for id in "ab"])
    tamper(sqlite_rig, sql)
    assert finding in "\n".join(sqlite_rig.audit("reputation"))


def test_evaluate_tests_the_methods_asked_for_and_stores_nothing(sqlite_rig):
    reputation = sqlite_rig.reputation
    reputation.import_feedback(simulated(200))
    found = reputation.evaluate(classes=4)
    scores = {score.method: score for score in found.scores}
    assert scores.keys() > {"pooled", "binomial", "multinomial", "running average"}
    assert scores["pooled"].squared_error < scores["running average"].squared_error
    assert "classes 4" in scores["multinomial"].detail
    assert found.training_workers + found.test_workers <= 200 and found.transfer

    by_time = reputation.evaluate(split="time", test_share=0.5, methods=["binomial"])
    assert by_time.training_rows == pytest.approx(len(simulated(200)) / 2, abs=1)
    assert [score.method for score in by_time.scores if not score.is_baseline] == ["binomial"]
    for mistake in ({"test_share": 0.5}, {"methods": ["pooled"], "classes": 4}):
        with pytest.raises(errors.InvalidArgument):
            reputation.evaluate(**mistake)
    assert reputation.list_models() == []
