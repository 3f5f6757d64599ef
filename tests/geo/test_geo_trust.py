import logging
import shutil

import numpy as np
import pytest
import trustme

from geo_service.search.merits import NEWCOMER_WEIGHT, Trust
from geo_service.trust import link, reception, weights
from renown import Client, Tls, errors
from reputation_service.store import markets
from support import eventually

A, B, C = (f"https://example.org/{name}" for name in "abc")


@pytest.fixture
def linked(rig):
    rig.start("reputation")
    rig.configure(reputation_link=True)
    return rig


def settle(geo):
    geo.pay_bonuses(close_current=True)
    eventually(lambda: not geo.statistics().unreported_periods)


def feedback(reputation):
    rows = reputation.export_feedback(market="geo")
    return sorted((row.worker, row.category, round(row.score, 6)) for row in rows)


def back_the_scout(geo, url=A):
    """Two fans with little else in common, against the two voices of doubt."""
    geo.rate("scout", url, 1, 1, 1, tag="food/pizza")
    for fan in 1, 2:
        geo.rate(f"fan {fan} of {url}", url, 1, 1, 1)
        geo.rate(f"fan {fan} of {url}", f"{url}/{fan}", 1, 1, 50)


def test_reception_is_the_share_of_other_peoples_independent_voices(linked, monkeypatch):
    monkeypatch.setattr(link, "_BIDS_WORTH_A_WORKER", 5)
    geo = linked.geo
    back_the_scout(geo)
    geo.rate("critic", A, 1, 1, -50)
    geo.rate("loner", B, 50, 50, 90)
    for puppet in range(10):
        geo.rate(f"puppet {puppet}", C, 20, 20, 90)
    settle(geo)
    assert feedback(linked.reputation) == [
        ("puppet 0", "untagged", round(1 / 3, 6)),
        ("scout", "food/pizza", 2 / 5),
    ]


def test_a_proven_scout_outweighs_a_new_account_even_with_reputation_down(linked):
    geo = linked.geo
    back_the_scout(geo)
    back_the_scout(geo, A + "2")
    geo.rate("scout", B, 50, 50, 10, tag="coffee")
    geo.rate("day-old", C, 50, 50, 30, tag="coffee")
    before = geo.query(50, 50, 5, trusted=True, limit=1)
    assert [(item.url, item.weighted_score) for item in before] == [(C, 0.3)]
    settle(geo)
    with pytest.raises(errors.FailedPrecondition, match="start again"):
        geo.query(50, 50, 5, trusted=True, page_token=before.next_page_token)
    quality = linked.reputation.predict_quality("scout", "coffee", market="geo").quality
    linked.stop()
    scouted, new = linked.geo.query(50, 50, 5, trusted=True)
    assert (scouted.url, scouted.score, new.url) == (B, 10, C)
    assert scouted.weighted_score == pytest.approx(10 * (quality / 0.6) ** 4 * 2 / 3, abs=0.01)
    assert [item.url for item in linked.geo.query(50, 50, 5)] == [C, B]
    linked.geo.rate("scout", B, 60, 60, 10, tag="never seen")
    assert linked.geo.query(60, 60, 5, trusted=True)[0].weighted_score > 0.5


def test_periods_and_erasures_wait_out_an_outage_quietly(linked, caplog):
    back_the_scout(linked.geo)
    settle(linked.geo)
    linked.stop("reputation")
    with caplog.at_level(logging.INFO):
        linked.geo.rate("ana", B, 1, 1, 1)
        linked.geo.rate("ben", B, 1, 1, 25)
        linked.geo.pay_bonuses(close_current=True)
        linked.geo.erase_user("scout")
        eventually(lambda: "no reputation service" in caplog.text)
        assert linked.geo.statistics().unreported_periods == 1
        linked.stop()
    assert [r.levelname for r in caplog.records if "reputation" in r.getMessage()] == ["INFO"]
    linked.start("reputation")
    settle(linked.geo)
    assert feedback(linked.reputation) == [("ana", "untagged", round(1 / 3, 6))]
    files = filter(lambda path: path.is_file(), linked.settings.data.rglob("*"))
    assert [path for path in files if b"scout" in path.read_bytes()] == []


def test_feedback_counts_once_when_either_side_goes_back(sqlite_rig, tmp_path):
    rig, data = sqlite_rig, sqlite_rig.settings.data
    rig.start("reputation")
    back_the_scout(rig.geo)
    rig.geo.pay_bonuses(close_current=True)
    rig.stop("geo")
    shutil.copytree(data / "geo", tmp_path / "backup")
    rig.configure(reputation_link=True)
    settle(rig.geo)
    once = [("scout", "food/pizza", 0.5)]
    assert feedback(rig.reputation) == once

    rig.stop("geo")
    shutil.rmtree(data / "geo")
    shutil.copytree(tmp_path / "backup", data / "geo")
    settle(rig.geo)
    assert feedback(rig.reputation) == once

    rig.stop()
    shutil.rmtree(data / "reputation")
    rig.start("reputation")
    settle(rig.geo)
    assert feedback(rig.reputation) == once


def test_the_link_needs_no_setting_of_its_own_under_keys_and_mutual_tls(sqlite_rig, tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    ca, cert, key = (tmp_path / name for name in ("ca.pem", "cert.pem", "key.pem"))
    authority.cert_pem.write_to_path(ca)
    certificate.cert_chain_pems[0].write_to_path(cert)
    certificate.private_key_pem.write_to_path(key)
    sqlite_rig.configure(
        server_keys="read:look, admin:root", tls_cert=cert, tls_key=key, tls_client_ca=ca
    )
    sqlite_rig.configure(reputation_link=True)
    addresses = {name: sqlite_rig.start(name) for name in ("reputation", "geo")}
    with Client(**addresses, api_key="root", tls=Tls(ca, cert, key)) as client:
        back_the_scout(client.geo)
        client.geo.pay_bonuses(close_current=True)
        eventually(lambda: not client.geo.statistics().unreported_periods, 20)
        assert len(feedback(client.reputation)) == 1


def test_a_weight_falls_back_from_tag_to_user_to_newcomer():
    trust = Trust.of({(2, 0): 300, (2, 7): 500, (5, 0): 100})
    users, tags = np.array([[2, 2, 2, 5, 0, 3, 9], [7, 8, 0, 7, 0, 7, 7]])
    assert trust.weights(users, tags).tolist() == [500, 300, 300, 100, *[NEWCOMER_WEIGHT] * 3]
    assert weights.weight_for(0, 50) == NEWCOMER_WEIGHT < weights.weight_for(0.5, 1) < 500


def test_a_market_with_no_room_for_a_tag_holds_up_no_other_feedback(linked, monkeypatch):
    monkeypatch.setattr(markets, "MAX_CATEGORIES", 1)
    back_the_scout(linked.geo)
    linked.geo.rate("inventor", B, 1, 1, 1, tag="made up")
    linked.geo.rate("friend", B, 1, 1, 1)
    settle(linked.geo)
    assert feedback(linked.reputation) == [("scout", "food/pizza", 0.5)]


def test_a_great_many_voices_are_sampled_evenly(linked, monkeypatch):
    monkeypatch.setattr(reception, "_MOST_VOICES", 2)
    back_the_scout(linked.geo)
    for critic in "x", "y":
        linked.geo.rate(critic, A, 1, 1, -9)
    settle(linked.geo)
    assert feedback(linked.reputation) == [("scout", "food/pizza", 1 / 4)]
