"""The gateway as an operator runs it."""

import json
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest
import trustme
from web_rig import GEO, KEYS, VOTE, Provider, Web, gateway, refusal, services

from deployment import Deployment
from renown.errors import FailedPrecondition, InvalidArgument
from renown_app.parts import running, settings_from


def web_of(deployment):
    return Web(base_url=f"http://{deployment.settings['web_address']}", trust_env=False, timeout=60)


def test_serve_admits_end_users_with_no_further_setting_and_logs_no_secret(tmp_path):
    with (
        Provider() as provider,
        Deployment(
            tmp_path, server_keys=KEYS, log_level="debug", **provider.settings
        ) as deployment,
        web_of(deployment) as web,
    ):
        server = deployment.serve()
        token = provider.token()
        assert web.call(GEO + "Rate", VOTE, token).json()["budget"] == "90"
        assert web.call(GEO + "PayBonuses", bearer="read-key").status_code == 403
        assert web.get("/admin-key?key=admin-key").status_code == 404
        server.terminate()
        assert server.wait() == 0
    output = server.output.read_text()
    assert "-key" not in output and token[-20:] not in output
    events = [json.loads(line) for line in output.splitlines() if "is ready" not in line]
    ours = [(e["event"], e.get("route"), e.get("status")) for e in events if e["part"] == "web"]
    assert ("request", GEO + "PayBonuses", 403) in ours
    assert ours[-1][0] == "stopped"


def test_web_alone_serves_the_page_says_what_is_missing_and_sheds_load(tmp_path):
    with Deployment(tmp_path, max_calls=1) as deployment, web_of(deployment) as web:
        deployment.serve("web")
        assert "<title>Renown</title>" in web.get("/").text
        with ThreadPoolExecutor() as pool:
            # The first call holds the one place for as long as it retries.
            calls = [pool.submit(web.call, GEO + "GetAccount", {"user": "a"}) for _ in "12"]
            shed, failed = (call.result() for call in as_completed(calls))
        assert (refusal(shed), refusal(failed)) == ((429, "OVERLOADED"), (503, "UNAVAILABLE"))
        assert "cannot reach the geo service" in failed.json()["message"]
    assert not deployment.settings["data"].exists()


def start(**settings):
    with running("web", settings_from(**{"web_address": "127.0.0.1:0"} | settings)):
        pass


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        with pytest.raises(FailedPrecondition, match=f"{address}.*in use.*RENOWN_WEB_ADDRESS"):
            start(web_address=address)


@pytest.mark.parametrize("settings", [{"web_address": "0.0.0.0:0"}, {"web_hosts": "example.org"}])
def test_it_serves_no_network_without_keys(settings):
    with pytest.raises(FailedPrecondition, match="RENOWN_SERVER_KEYS"):
        start(**settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("oidc_issuer", "https://id.example.org"),
        ("oidc_jwks_url", "ftp://127.0.0.1/keys"),
        ("web_hosts", "https://example.org"),
        ("web_home", "95,0,1"),
        ("web_home", "Paris"),
        ("web_tiles", "https://example.org/tile.png"),
        ("web_tiles", "https://example.org; script-src */{z}/{x}/{y}"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(InvalidArgument, match=f"RENOWN_{name.upper()}"):
        settings_from(**{name: value})


@pytest.mark.parametrize("mutual", [False, True])
def test_the_servers_certificate_serves_https_and_reaches_the_services(tmp_path, mutual):
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    files = {name: tmp_path / name for name in ("tls_cert", "tls_key", "tls_client_ca")}
    files["tls_cert"].write_bytes(issued.cert_chain_pems[0].bytes() + authority.cert_pem.bytes())
    issued.private_key_pem.write_to_path(files["tls_key"])
    authority.cert_pem.write_to_path(files["tls_client_ca"])
    trusting = ssl.create_default_context(cafile=files["tls_client_ca"])
    if not mutual:
        del files["tls_client_ca"]
    with services(tmp_path / "data", **files) as rig, gateway(rig, verify=trusting) as web:
        assert web.base_url.scheme == "https"
        if mutual:
            with pytest.raises(httpx.TransportError):
                web.get("/")
            authority.issue_cert("caller").configure_cert(trusting)
        assert web.call(GEO + "Rate", VOTE).json()["budget"] == "90"
