import os

import pytest
from hypothesis import HealthCheck, settings

from benchmarks import postgres
from rig import Rig

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=6, help="How often the kill -9 test kills.")


@pytest.fixture(autouse=True)
def _no_ambient_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith("RENOWN_"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def postgres_server():
    if not postgres.find_programs():
        pytest.skip("PostgreSQL is not installed")
    with postgres.Server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def rig(request, tmp_path):
    """Real servers, once on each database: every test that uses this is a conformance test."""
    url = None
    if request.param == "postgres":
        url = request.getfixturevalue("postgres_server").new_database()
    with Rig(tmp_path / "data", url) as rig:
        yield rig


@pytest.fixture
def sqlite_rig(tmp_path):
    """Real servers, for a test that is slow or does not depend on the database."""
    with Rig(tmp_path / "data") as rig:
        yield rig
