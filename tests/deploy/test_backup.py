import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

import load
from renown import Client, errors
from renown_app import maintenance
from rig import Rig
from service_kit.storage.postgres import PostgresStore
from support import eventually

URL = "https://example.org/"
SOUND = {"reputation": [], "geo": []}


def client_of(rig):
    return Client(geo=rig.start("geo"), reputation=rig.start("reputation"))


def answers(rig):
    questions = [(f"w{n}", "b/c", rig.clock.now.replace(year=2031)) for n in range(200)]
    return (
        rig.geo.query(2, 2, 500, limit=1000),
        [rig.geo.account(f"u{n}") for n in range(20)],
        rig.reputation.predict_many(questions),
    )


def test_a_backup_under_load_is_sound_and_a_restore_gives_the_same_answers(rig, tmp_path):
    rig.configure(**load.SETTINGS)
    with client_of(rig) as client, load.Load(client) as writes:
        eventually(lambda: writes.models and writes.scores)
        votes_before = len(writes.vote_times)
        maintenance.backup(rig.settings, tmp_path / "hot")
        assert maintenance.verify(rig.settings) == SOUND
    maintenance.backup(rig.settings, tmp_path / "final")
    expected = answers(rig)
    rig.stop()

    maintenance.restore(rig.settings, tmp_path / "hot", replace=True)
    assert maintenance.verify(rig.settings) == SOUND
    with rig.store("geo").snapshot() as ledger:
        assert ledger.value("SELECT COUNT(period_id) FROM ratings") >= votes_before
    maintenance.restore(rig.settings, tmp_path / "final", replace=True)
    assert answers(rig) == expected
    with client_of(rig) as client:
        writes.check(client)


def test_a_deployment_moves_to_postgres_and_back(sqlite_rig, postgres_server, tmp_path):
    sqlite_rig.configure(**load.SETTINGS)
    with client_of(sqlite_rig) as client, load.Load(client) as writes:
        eventually(lambda: writes.models and writes.scores)
    source = sqlite_rig
    for place, url in enumerate([postgres_server.new_database(), None]):
        source.geo.rate("u1", URL, 2, 2, 50)
        source.reputation.record("w1", "b/c", 0.25)
        expected = answers(source)
        maintenance.backup(source.settings, tmp_path / f"backup{place}")
        source.stop()
        source = Rig(tmp_path / f"data{place}", url)
        source.configure(**load.SETTINGS)
        maintenance.restore(source.settings, tmp_path / f"backup{place}", replace=False)
        assert answers(source) == expected
        assert maintenance.verify(source.settings) == SOUND
    source.stop()


def test_backup_and_restore_never_overwrite_by_surprise(sqlite_rig, tmp_path):
    settings, backup = sqlite_rig.settings, tmp_path / "backup"
    with pytest.raises(errors.NotFound, match="RENOWN_DATA"):
        maintenance.backup(settings, backup)
    sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
    maintenance.backup(settings, backup)
    sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
    with pytest.raises(errors.FailedPrecondition, match="not empty"):
        maintenance.backup(settings, backup)
    with pytest.raises(errors.FailedPrecondition, match="in use"):
        maintenance.restore(settings, backup, replace=True)
    sqlite_rig.stop()
    with pytest.raises(errors.FailedPrecondition, match="--replace"):
        maintenance.restore(settings, backup, replace=False)
    (backup / "ledger.db").write_bytes((backup / "ledger.db").read_bytes()[:9000])
    with pytest.raises(errors.DataLoss, match="nothing was restored"):
        maintenance.restore(settings, backup, replace=True)
    assert sqlite_rig.geo.account("ana").budget == 80


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE accounts SET budget = 500", "not the sum of their entries"),
        ("UPDATE ratings SET bid = 99", "not paid for exactly once"),
        ("UPDATE ratings SET lat = 1.1", "differs from the ledger"),
        ("UPDATE bonuses SET amount = 6", "bonuses not credited"),
        ("DELETE FROM changes", "does not cover"),
        ("DELETE FROM pages", "no page"),
    ],
)
def test_verify_finds_tampering(sqlite_rig, tampering, finding):
    sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
    sqlite_rig.geo.pay_bonuses(close_current=True)
    sqlite_rig.stop()
    with closing(sqlite3.connect(sqlite_rig.store("geo").path)) as db, db:
        db.execute(tampering)
    assert finding in " ".join(maintenance.verify(sqlite_rig.settings)["geo"])


def test_a_backup_goes_into_a_folder_that_cannot_be_replaced(sqlite_rig, tmp_path, monkeypatch):
    sqlite_rig.geo.rate("ana", URL, 1, 1, 10)
    for name in ("here", "linked"):
        (tmp_path / name).mkdir()
    (tmp_path / "link").symlink_to("linked")
    monkeypatch.chdir(tmp_path / "here")
    for folder in (Path(), Path("../link")):
        maintenance.backup(sqlite_rig.settings, folder)
        assert [file.name for file in folder.iterdir()] == ["ledger.db"]
        assert (folder / "ledger.db").stat().st_mode & 0o077 == 0


def test_an_interrupted_backup_is_never_restored(sqlite_rig, tmp_path, monkeypatch):
    sqlite_rig.start("reputation")
    sqlite_rig.start("geo")
    sqlite_rig.stop()
    replace = Path.replace

    def move_one_and_die(file, target):
        replace(file, target)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", move_one_and_die)
        with pytest.raises(KeyboardInterrupt):
            maintenance.backup(sqlite_rig.settings, tmp_path / "backup")
    with pytest.raises(errors.DataLoss, match="never finished"):
        maintenance.restore(sqlite_rig.settings, tmp_path / "backup", replace=True)


def test_a_database_url_that_cannot_work_is_named(postgres_server, tmp_path):
    url = postgres_server.new_database()
    with closing(PostgresStore(url, "public").connect(writing=True)) as owner:
        owner.execute("CREATE ROLE guest LOGIN")
    for unusable in (url.replace("renown@", "guest@"), f"{url}?connect_timeout=soon"):
        with (
            Rig(tmp_path / "data", unusable) as rig,
            pytest.raises(errors.FailedPrecondition, match="RENOWN_DATABASE_URL"),
        ):
            rig.start("geo")


def test_a_role_without_rights_is_told_so_and_not_that_there_is_nothing(postgres_server, tmp_path):
    url = postgres_server.new_database()
    with Rig(tmp_path / "data", url) as rig, psycopg.connect(url, autocommit=True) as owner:
        rig.geo.rate("ana", URL, 1, 1, 5)
        owner.execute("CREATE ROLE outsider LOGIN")
        rig.configure(database_url=url.replace("//renown@", "//outsider@"))
        with pytest.raises(errors.FailedPrecondition, match="lacks a right"):
            maintenance.backup(rig.settings, tmp_path / "backup")
