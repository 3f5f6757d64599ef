"""What a server does with a record that is old, new, damaged or gone."""

import sqlite3
from contextlib import closing

import pytest

from renown import Rating, errors
from renown_app import maintenance
from renown_app.health import status_of
from renown_app.parts import SERVICES, blueprint
from service_kit import tickets
from service_kit.storage.database import Database
from service_kit.storage.schema import Migration, migrate
from support import eventually

URL = "https://example.org/"


def records_in(folder):
    return {path: path.read_bytes() for path in folder.glob("*/*.db")}


def test_a_migration_runs_once_and_one_that_fails_changes_nothing(rig):
    rig.geo.rate("ana", URL, 1, 1, 10)
    rig.stop()
    store, released = rig.store("geo"), blueprint("geo").migrations
    second = Migration("notes", "CREATE TABLE extra (n INTEGER);\nINSERT INTO extra VALUES (1);\n")
    with pytest.raises(Exception, match="nowhere"):
        migrate(store, [*released, second, Migration("broken", "DROP TABLE nowhere")])
    assert rig.geo.account("ana").budget == 90
    rig.stop()
    for _ in range(2):
        migrate(store, [*released, second])
    with store.snapshot() as record:
        assert record.rows("SELECT n FROM extra") == [(1,)]
    before = records_in(rig.settings.data)
    with pytest.raises(errors.FailedPrecondition, match=r"format 2 \(notes\).*upgrade"):
        rig.start("geo")
    assert records_in(rig.settings.data) == before


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize(
    "harm",
    [lambda data: b"", lambda data: data[:5000], lambda data: b"garbled" + data[7:]],
    ids=["emptied", "truncated", "garbled"],
)
def test_a_damaged_record_is_reported_and_left_as_it_is(sqlite_rig, service, harm):
    sqlite_rig.start(service)
    sqlite_rig.stop()
    record = sqlite_rig.store(service).path
    record.write_bytes(harmed := harm(record.read_bytes()))
    with pytest.raises(errors.DataLoss, match="damaged"):
        sqlite_rig.start(service)
    assert record.read_bytes() == harmed
    assert "damaged" in maintenance.verify(sqlite_rig.settings)[service][0]


def test_damage_found_while_serving_stops_all_writes(sqlite_rig):
    sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
    sqlite_rig.stop()
    record = sqlite_rig.store("geo").path
    with closing(sqlite3.connect(record)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'accounts'")
    with record.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(errors.DataLoss):
        sqlite_rig.geo.account("ana")
    with pytest.raises(errors.DataLoss):
        sqlite_rig.geo.import_ratings([Rating(URL, 2, 2)])
    assert sqlite_rig.geo.query(1, 1, 1)[0].score == 10
    assert "damaged" in maintenance.verify(sqlite_rig.settings)["geo"][0]


def test_a_record_that_has_gone_is_not_replaced_by_an_empty_one(sqlite_rig):
    sqlite_rig.start("geo")
    sqlite_rig.stop()
    sqlite_rig.store("geo").path.unlink()
    with pytest.raises(errors.DataLoss, match="is missing"):
        sqlite_rig.start("geo")


def test_a_request_id_is_kept_for_seven_days(rig):
    def budget_after_resending(**wait):
        rig.stop()
        rig.clock.advance(**wait)
        with closing(Database(rig.store("geo"), rig.clock)) as database:
            tickets.forget_old(database)
        return rig.geo.rate("ana", URL, 1, 1, 1, request_id="r").budget

    assert rig.geo.rate("ana", URL, 1, 1, 1, request_id="r").budget == 99
    assert budget_after_resending(days=7) == 99
    assert budget_after_resending(seconds=1) == 98


def test_a_record_that_has_gone_fails_verify_and_backup(sqlite_rig, tmp_path):
    for service in SERVICES:
        sqlite_rig.start(service)
    sqlite_rig.stop()
    sqlite_rig.store("geo").path.unlink()
    problems = maintenance.verify(sqlite_rig.settings)
    assert problems["reputation"] == []
    assert "is missing" in problems["geo"][0]
    with pytest.raises(errors.DataLoss, match="is missing"):
        maintenance.backup(sqlite_rig.settings, tmp_path / "backup")


def test_a_record_deleted_while_serving_stops_all_writes(sqlite_rig):
    sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
    sqlite_rig.store("geo").path.unlink()
    eventually(lambda: status_of(sqlite_rig.geo.transport.connection) == "NOT_SERVING")
    with pytest.raises(errors.DataLoss, match="is missing"):
        sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
