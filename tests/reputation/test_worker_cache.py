import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from feedback_samples import day, fitted, numbers, same_as, simulated
from feedback_samples import fits_in_process as fits_in_process

from renown import Feedback, errors
from reputation_service.store import histories
from service_kit.storage.sqlite import SqliteConnection
from support import eventually, metric

WEB, LOGOS = "tech/web", "design/logos"
EVERYONE = [f"w{n}" for n in range(80)]
HITS, MISSES = (f'cache_lookups_total{{result="{result}"}}' for result in ("hit", "miss"))


def preloaded(reputation):
    reputation.predict_many([])
    eventually(lambda: metric(reputation, "markets_preloading") == 0)
    return reputation


def test_a_cached_worker_costs_no_query_and_any_number_of_others_cost_one(sqlite_rig, monkeypatch):
    sqlite_rig.configure(preload_workers=False)
    reputation, read, rows = fitted(sqlite_rig), [], SqliteConnection.rows

    def counting(self, sql, *parameters):
        found = rows(self, sql, *parameters)
        if "FROM people p" in sql:
            read.append(len(found))
        return found

    monkeypatch.setattr(SqliteConnection, "rows", counting)
    reputation.rank(WEB, EVERYONE)
    reputation.rank(LOGOS, EVERYONE)
    assert read == [len(simulated())]
    reputation.record("w0", WEB, 0.5)
    for _ in range(2):
        reputation.predict_quality("w0", WEB)
    assert read[1:] == [1]
    reputation.record("w0", WEB, 0.5, at=day(0))  # Late feedback has the history read again.
    assert reputation.predict_quality("w0", WEB).count == read[-1] > 2


def test_a_write_during_a_read_is_not_hidden_by_the_cache(sqlite_rig, monkeypatch):
    sqlite_rig.configure(preload_workers=False)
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
    assert metric(reputation, MISSES) <= 1


def test_the_cache_keeps_to_its_bound(sqlite_rig):
    sqlite_rig.configure(cache_mb=1, preload_workers=False)
    reputation, workers = sqlite_rig.reputation, [f"w{n}" for n in range(2000)]
    reputation.record_many([Feedback(worker, WEB, 0.5) for worker in workers])
    for _ in range(2):
        assert {p.count for p in reputation.rank(WEB, workers)} == {1}
    assert 2**19 < metric(reputation, "cache_bytes") <= 2**20
    assert 0 < metric(reputation, HITS) < 2000


def test_workers_are_preloaded_after_a_start_and_a_refit_and_answer_as_if_read(rig):
    fitted(rig).record("ana", WEB, 0.9, rater="w1", market="other")
    rig.stop()
    reputation = preloaded(rig.reputation)
    assert reputation.predict_quality("ana", WEB, market="other").count == 1
    assert sum(p.count for p in reputation.rank(WEB, EVERYONE)) == len(simulated())
    reputation.refit("binomial")
    warm = preloaded(reputation).rank(WEB, EVERYONE)
    assert (metric(reputation, HITS), metric(reputation, MISSES)) == (161, 0)

    rig.stop()
    rig.configure(preload_workers=False)
    assert numbers(rig.reputation.rank(WEB, EVERYONE)) == same_as(warm)
    assert metric(rig.reputation, MISSES) == 80


def test_workers_who_change_are_read_again_unasked_and_nobody_else_is(sqlite_rig, monkeypatch):
    reputation, of_workers, read = preloaded(fitted(sqlite_rig)), histories.of_workers, set()
    before = {p.worker: p.count for p in reputation.rank(WEB, EVERYONE)}

    def noting(reader, market, names, *after):
        read.update(names)
        return of_workers(reader, market, names, *after)

    monkeypatch.setattr(histories, "of_workers", noting)
    reputation.record_many([Feedback("w0", WEB, 0.5), Feedback("w1", WEB, 0.5, id="moved")])
    reputation.import_feedback([Feedback("new", WEB, 0.5, id="moved")])
    eventually(lambda: read == {"w0", "w1", "new"})
    after = {p.worker: p.count for p in reputation.rank(WEB, [*EVERYONE, "new"])}
    assert after == before | {"w0": before["w0"] + 1, "new": 1}
    assert read == {"w0", "w1", "new"}


@pytest.mark.parametrize("change", ["record", "erase", "refit"])
def test_a_change_during_preloading_is_not_hidden_by_it(sqlite_rig, monkeypatch, change):
    fitted(sqlite_rig).record("ana", WEB, 0.5)
    sqlite_rig.stop()
    of_workers, has_read, may_go_on = histories.of_workers, threading.Event(), threading.Event()

    def read_then_wait(*arguments):
        monkeypatch.setattr(histories, "of_workers", of_workers)
        found = of_workers(*arguments)
        has_read.set()
        may_go_on.wait(10)
        return found

    monkeypatch.setattr(histories, "of_workers", read_then_wait)
    reputation = sqlite_rig.reputation
    assert has_read.wait(10)
    act, expected = {
        "record": (lambda: reputation.record("ana", WEB, 0.5), (2, 1)),
        "erase": (lambda: reputation.erase_worker("ana"), (0, 1)),
        "refit": (lambda: reputation.refit("binomial"), (1, 2)),
    }[change]
    act()
    meanwhile = reputation.predict_quality("ana", WEB)
    may_go_on.set()
    assert preloaded(reputation).predict_quality("ana", WEB) == meanwhile
    assert (meanwhile.count, meanwhile.model_version) == expected


def test_preloading_keeps_to_the_bound_and_gives_way_to_workers_in_use(sqlite_rig):
    sqlite_rig.configure(cache_mb=2)
    reputation, workers = sqlite_rig.reputation, [f"w{n:04}" for n in range(6000)]
    reputation.import_feedback(Feedback(worker, WEB, 0.5) for worker in workers)
    assert 2**20 < metric(preloaded(reputation), "cache_bytes") <= 2**21
    regulars = workers[-100:]
    for start in range(0, 3000, 300):
        assert {p.count for p in reputation.rank(WEB, workers[start : start + 300])} == {1}
        misses = metric(reputation, MISSES)
        reputation.rank(WEB, regulars)
        assert metric(reputation, MISSES) - misses == (0 if start else 100)

    reputation.refit()  # What the last model folded makes room.
    hits = metric(preloaded(reputation), HITS)
    reputation.rank(WEB, workers)
    assert metric(reputation, HITS) - hits > 500


def test_a_damaged_model_keeps_no_other_market_from_being_preloaded(sqlite_rig):
    fitted(sqlite_rig).record("ana", WEB, 0.5, market="other")
    sqlite_rig.stop()
    with closing(sqlite_rig.store("reputation").connect(writing=True)) as record:
        record.execute("UPDATE models SET content = ?", b"junk")
    reputation = sqlite_rig.reputation
    with pytest.raises(errors.DataLoss):
        reputation.predict_quality("w0", WEB)
    eventually(lambda: metric(reputation, "markets_preloading") == 0)
    assert reputation.predict_quality("ana", WEB, market="other").count == 1
    assert metric(reputation, MISSES) == 0
