"""Who gets in: keys, tokens, guests, and other websites."""

import base64
import time

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from web_rig import GEO, KEYS, REPUTATION, VOTE, Provider, gateway, refusal, services

from renown.common.v1 import common_pb2
from renown_app.web.gateway import SERVICES

UNAUTHENTICATED, DENIED = (401, "UNAUTHENTICATED"), (403, "PERMISSION_DENIED")
ACCESS = {
    f"/{service.full_name}/{method.name}": method.GetOptions().Extensions[common_pb2.access]
    for service in SERVICES.values()
    for method in service.methods
    if not method.client_streaming
}


@pytest.fixture(scope="module")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with services(tmp_path_factory.mktemp("keyed"), server_keys=KEYS + ",read:a.b.c") as rig:
        yield rig


@pytest.fixture(scope="module")
def keyless(tmp_path_factory):
    with services(tmp_path_factory.mktemp("keyless")) as rig:
        yield rig


@pytest.fixture(scope="module")
def web(keyed, provider):
    with gateway(keyed, web_guests=True, **provider.settings) as web:
        yield web


def account(web, user, bearer=None, **headers):
    return web.call(GEO + "GetAccount", {"user": user}, bearer, **headers)


def test_every_rpc_asks_for_its_scope(web, provider):
    token = provider.token()
    for path, access in ACCESS.items():
        assert refusal(web.call(path)) == UNAUTHENTICATED
        assert refusal(web.call(path, bearer="wrong")) == UNAUTHENTICATED
        for key, scope in (
            ("read-key", common_pb2.SCOPE_READ),
            ("write-key", common_pb2.SCOPE_WRITE),
        ):
            assert (refusal(web.call(path, bearer=key)) == DENIED) == (access.scope > scope), path
        assert (refusal(web.call(path, bearer=token)) == DENIED) != access.end_users, path
    assert web.call(GEO + "PayBonuses", bearer="admin-key").status_code == 200


def test_a_stranger_never_gets_the_gateways_own_key(keyed, monkeypatch):
    monkeypatch.setenv("RENOWN_API_KEY", "admin-key")
    with gateway(keyed, server_keys=None, web_guests=True) as web:
        assert refusal(account(web, "ana")) == UNAUTHENTICATED
        assert refusal(web.get("/metrics")) == UNAUTHENTICATED
        assert refusal(web.call(GEO + "Rate", VOTE, "read-key")) == DENIED
        guest = web.call("/guests").json()
        assert account(web, guest["user"], guest["token"]).status_code == 200
        assert refusal(web.call(GEO + "PayBonuses", bearer=guest["token"])) == DENIED


def test_a_gateway_with_keys_guards_services_that_have_none(keyless):
    with gateway(keyless, server_keys=KEYS) as web:
        assert refusal(web.call(GEO + "PayBonuses")) == UNAUTHENTICATED
        assert refusal(web.call(GEO + "PayBonuses", bearer="read-key")) == DENIED


def test_metrics_need_a_key(web, provider):
    def scrape(bearer):
        return web.get("/metrics", headers={"authorization": f"Bearer {bearer}"})

    assert refusal(web.get("/metrics")) == UNAUTHENTICATED
    assert refusal(scrape(provider.token())) == DENIED
    assert "renown_geo_calls_total" in scrape("read-key").text


def test_a_key_may_look_like_a_token(web):
    assert web.call(REPUTATION + "ListMarkets", bearer="a.b.c").status_code == 200


@pytest.mark.parametrize("header", [b"Basic abc", b"Bearer", b"Bearer \xff\xfe", b"Bearer .."])
def test_a_malformed_header_is_unauthenticated(web, header):
    assert refusal(account(web, "ana", authorization=header)) == UNAUTHENTICATED


def test_an_end_user_spends_and_reads_only_their_own(web, provider):
    token = provider.token("zoë")
    assert web.call(GEO + "Rate", VOTE | {"user": "zoë"}, token).json()["budget"] == "90"
    assert len(web.call(GEO + "ListEntries", {"user": "zoë"}, token).json()["entries"]) == 2
    assert refusal(web.call(GEO + "Rate", VOTE | {"user": "ben"}, token)) == DENIED
    assert refusal(web.call(GEO + "ListEntries", {"user": "ben"}, token)) == DENIED
    assert account(web, "ben", "read-key").json()["budget"] == "100"


def test_the_end_user_header_is_never_taken_from_a_caller(web, provider):
    for name in ("ben", base64.b64encode(b"ben").decode()):
        header = {"renown-end-user-bin": name}
        assert refusal(account(web, "ben", **header)) == UNAUTHENTICATED
        assert refusal(account(web, "ben", provider.token("ana"), **header)) == DENIED
        assert account(web, "cy", "read-key", **header).status_code == 200


@pytest.mark.parametrize(
    "fault",
    [
        {"iss": "https://other.example.org"},
        {"iss": None},
        {"aud": "other"},
        {"aud": None},
        {"exp": time.time() - 600},
        {"exp": None},
        {"exp": [1]},
        {"nbf": time.time() + 86_400},
        {"sub": None},
        {"sub": ""},
        {"sub": 7},
        {"sub": "\ud800"},
        {"sub": "guest:0123456789ab"},
        {"kid": "unknown"},
        {"kid": None},
        {"key": rsa.generate_private_key(65537, 2048)},
        {"algorithm": "none"},
        {"algorithm": "HS256", "key": "a shared secret of at least 32 bytes"},
    ],
    ids=lambda fault: "-".join(fault),
)
def test_a_faulty_token_is_refused(web, provider, fault):
    assert refusal(account(web, "ana", provider.token(**fault))) == UNAUTHENTICATED


def test_unknown_key_ids_do_not_flood_the_provider(web, provider):
    before = provider.fetches
    for number in range(10):
        assert refusal(account(web, "ana", provider.token(kid=f"k{number}"))) == UNAUTHENTICATED
    assert provider.fetches - before <= 2


def test_a_shared_secret_in_the_key_set_signs_nothing(keyless):
    with Provider() as provider, gateway(keyless, **provider.settings) as web:
        provider.body = '{"keys": [{"kty": "oct", "kid": "one", "k": "' + "YWFh" * 11 + '"}]}'
        token = provider.token(key="a" * 33, algorithm="HS256")
        assert refusal(account(web, "ana", token)) == UNAUTHENTICATED


@pytest.mark.parametrize("body", ["<html>", "[]", '{"keys": []}'])
def test_a_broken_key_set_is_an_outage_that_ends(keyless, body):
    with Provider() as provider, gateway(keyless, **provider.settings) as web:
        sound, provider.body = provider.body, body
        assert refusal(account(web, "ana", provider.token())) == (503, "UNAVAILABLE")
        provider.body = sound
        assert account(web, "ana", provider.token()).status_code == 200


def test_with_tokens_and_no_keys_nobody_is_an_admin(keyless, provider):
    with gateway(keyless, **provider.settings) as web:
        for bearer in (None, "anything"):
            assert refusal(web.call(GEO + "PayBonuses", bearer=bearer)) == UNAUTHENTICATED
        assert refusal(web.call(GEO + "PayBonuses", bearer=provider.token())) == DENIED
        assert account(web, "ana", provider.token()).status_code == 200


def test_a_guest_gets_a_name_of_the_servers_choosing(web, keyed):
    one, other = (web.call("/guests", {"user": "ana"}).json() for _ in "12")
    assert one["user"].startswith("guest:") and one["user"] != other["user"]
    vote = VOTE | {"user": one["user"]}
    assert web.call(GEO + "Rate", vote, one["token"]).json()["budget"] == "90"
    assert refusal(web.call(GEO + "Rate", vote, other["token"])) == DENIED
    assert refusal(web.call(GEO + "Rate", vote, one["user"])) == UNAUTHENTICATED
    with gateway(keyed, web_guests=True) as another:
        assert refusal(another.call(GEO + "Rate", vote, one["token"])) == UNAUTHENTICATED


def test_guests_are_off_by_default(web, keyless):
    guest = web.call("/guests").json()
    with gateway(keyless) as plain:
        assert refusal(plain.call("/guests")) == DENIED
        assert refusal(account(plain, guest["user"], guest["token"])) == UNAUTHENTICATED


def test_another_website_cannot_call_a_gateway_that_has_no_keys(keyless):
    with gateway(keyless) as web:
        port = web.base_url.port
        rebound = {"host": f"evil.example:{port}", "origin": f"http://evil.example:{port}"}
        for headers in (
            {"origin": "https://evil.example"},
            {"origin": "null"},
            {"origin": f"http://127.0.0.1:{port + 1}"},
            {"host": f"127.0.0.1.evil.example:{port}"},
            {"host": "["},
            rebound,
        ):
            assert refusal(web.call(GEO + "Rate", VOTE, **headers)) == DENIED
        assert refusal(web.get("/metrics", headers={"host": rebound["host"]})) == DENIED
        for kind in (
            "text/plain",
            "application/x-www-form-urlencoded",
            "text/plain; application/json",
        ):
            assert web.call(GEO + "Rate", VOTE, **{"content-type": kind}).status_code == 415
        preflight = web.options(GEO + "Rate", headers={"origin": "https://evil.example"})
        assert "access-control-allow-origin" not in preflight.headers
        for host in (f"localhost:{port}", f"127.0.0.1:{port}", f"[::1]:{port}"):
            assert account(web, "ana", host=host, origin=f"http://{host}").json()["budget"] == "100"


def test_a_public_name_works_whether_or_not_the_proxy_keeps_the_host(keyed):
    public = {"origin": "https://renown.example.org"}
    with gateway(keyed, web_hosts="Renown.example.org") as web:
        assert account(web, "a", "read-key", **public).status_code == 200
        assert account(web, "a", "read-key", host="renown.example.org", **public).status_code == 200
        assert refusal(account(web, "a", "read-key", host="other.example.org")) == DENIED
