"""A data folder of each released format opens whole.

To add the current format's, run `PYTHONPATH=tests python tests/formats/test_formats.py`.
"""

import json
import random
import tarfile
import tempfile
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from renown import Feedback, Rating
from renown_app import maintenance
from renown_app.parts import SERVICES, blueprint
from rig import Rig

HERE = Path(__file__).parent
URL = "https://example.org/"
THEN = datetime(2029, 6, 1, tzinfo=UTC)
RATINGS = [Rating(f"{URL}{n}", 48 + n / 10, 2, f"Page {n}", "food", n + 1) for n in range(20)]
RATINGS.append(Rating(f"{URL}id", 48, 2, user="ben", at=THEN, id="007"))


def feedback():
    rng = random.Random(1)
    categories = ["tech/web", "tech/mobile", "writing"]
    return [
        Feedback(
            f"w{n % 40}",
            categories[n % 3],
            1 + n % 40 // 20 + round(3 * rng.random(), 2),
            THEN + timedelta(hours=n),
            rater=f"r{n % 7}",
        )
        for n in range(600)
    ]


def fill(rig):
    geo, reputation = rig.geo, rig.reputation
    geo.import_ratings(RATINGS)
    geo.rate("ana", URL, 48.86, 2.35, 10, tag="food/crêpes", title="Crêpes", note="Go early")
    geo.rate("ben", URL, 48.86, 2.35, 30, request_id="kept")
    geo.rate("gone", URL, 48.86, 2.35, 5)
    geo.follow("ben", "ana")
    geo.click(URL, 48.86, 2.35)
    geo.pay_bonuses(close_current=True)
    geo.grant("ana", 7)
    geo.hide_page(f"{URL}3")
    geo.erase_user("gone")
    reputation.import_feedback(feedback(), scale=(1, 5))
    reputation.record("cy", "driving", 0.5, id="one", weight=3, market="drivers")
    for method in ("binomial", "multinomial", "pooled"):
        reputation.refit(method)


def answers(rig):
    geo, reputation = rig.geo, rig.reputation
    found = [
        *geo.query(48.86, 2.35, 500),
        *geo.query(48.86, 2.35, 500, friends_of="ben"),
        *geo.bookmarks("ana"),
        *geo.statement("ana"),
        *geo.bonuses(),
        geo.account("gone"),
        geo.rate("ben", URL, 48.86, 2.35, 30, request_id="kept"),
        geo.import_ratings(RATINGS, dry_run=True),
        reputation.import_feedback(feedback(), dry_run=True),
        *reputation.list_feedback("w1"),
        *reputation.list_feedback("cy", market="drivers"),
    ]
    for version in (1, 2, 3):
        reputation.roll_back(version)
        found.append(reputation.predict_quality("w1", "tech/web"))
    return json.loads(json.dumps(list(map(asdict, found)), default=str))


@pytest.mark.parametrize("archive", sorted(HERE.glob("*.tar.xz")), ids=lambda path: path.name)
def test_a_released_format_opens_whole(archive, tmp_path):
    with tarfile.open(archive) as tar:
        tar.extractall(tmp_path, filter="data")
    recorded = json.loads((tmp_path / "answers.json").read_text())
    with Rig(tmp_path / "data") as rig:
        for now, then in zip(answers(rig), recorded, strict=True):
            for field, value in then.items():
                expected = pytest.approx(value, abs=1e-5) if isinstance(value, float) else value
                assert now[field] == expected, then
        assert not any(maintenance.verify(rig.settings).values())


def test_the_current_format_has_a_folder():
    assert (HERE / f"{current_name()}.tar.xz").exists()


def current_name():
    return "-".join(f"{name}-{len(blueprint(name).migrations)}" for name in SERVICES)


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with Rig(Path(folder, "data")) as rig:
            fill(rig)
            Path(folder, "answers.json").write_text(json.dumps(answers(rig)))
        with tarfile.open(HERE / f"{current_name()}.tar.xz", "x:xz") as tar:
            tar.add(folder, ".", filter=anonymous)
