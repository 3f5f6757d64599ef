"""The protocol: every RPC, its errors, and bad input."""

import base64
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from hypothesis import given, settings
from hypothesis import strategies as st
from web_rig import GEO, HERE, REPUTATION, VOTE, gateway, refusal, services

from renown import errors
from renown_app.web.gateway import SERVICES

# Protobuf warns as it takes a boolean for a number, before we refuse it.
pytestmark = pytest.mark.filterwarnings("ignore:Bool value:FutureWarning")

JSON = {"content-type": "application/json"}
METHODS = [method for service in SERVICES.values() for method in service.methods]


def path_of(method):
    return f"/{method.containing_service.full_name}/{method.name}"


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    with services(tmp_path_factory.mktemp("data")) as rig:
        yield rig


@pytest.fixture(scope="module")
def web(both):
    with gateway(both) as web:
        yield web


def test_every_unary_rpc_is_served_and_refuses_unknown_fields(web):
    for method in METHODS:
        response = web.call(path_of(method), {"latitude": 1})
        if method.client_streaming:
            assert refusal(response) == (404, "NOT_FOUND")
            assert "gRPC" in response.json()["message"]
        else:
            assert refusal(response) == (400, "INVALID_FIELD"), method.name
            assert "latitude" in response.json()["message"]


def test_a_vote_over_http_is_seen_over_grpc_and_back(web, both):
    vote = VOTE | {"user": "é", "title": "<b>Crêpes</b>", "lat": 0, "lon": 0}
    assert web.call(GEO + "Rate", vote).json()["budget"] == "90"
    assert both.geo.account("é").budget == 90
    (item,) = web.call(GEO + "Query", {"lat": 0, "lon": 0, "radius_km": 0}).json()["items"]
    assert (item["title"], item["score"], item["lat"]) == ("<b>Crêpes</b>", "10", 0)


def test_a_request_id_makes_a_retry_safe_and_none_makes_a_new_write(web):
    vote = VOTE | {"user": "retrier"}
    budgets = [web.call(GEO + "Rate", vote | {"requestId": "r"}).json()["budget"] for _ in "12"]
    budgets += [web.call(GEO + "Rate", vote).json()["budget"] for _ in "12"]
    assert budgets == ["90", "90", "80", "70"]
    reused = web.call(GEO + "Rate", vote | {"requestId": "r", "bid": 1})
    assert refusal(reused) == (409, "REQUEST_ID_REUSED")


def test_an_error_is_the_one_that_grpc_gives(web, both):
    with pytest.raises(errors.InsufficientBudget) as caught:
        both.geo.rate("big", VOTE["url"], **HERE, bid=100)
    response = web.call(GEO + "Rate", VOTE | {"user": "big", "bid": 100})
    error = response.json()
    assert (response.status_code, error["code"]) == (400, "failed_precondition")
    assert error["message"] == caught.value.message
    info = ErrorInfo.FromString(base64.b64decode(error["details"][0]["value"] + "=="))
    assert (info.reason, dict(info.metadata)) == ("INSUFFICIENT_BUDGET", caught.value.metadata)
    assert refusal(web.call(REPUTATION + "GetMarket", {"market": "no"})) == (404, "NOT_FOUND")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'""',
        b"null",
        b"{",
        b'{"user": "\xff"}',
        b'{"user": "\\ud800"}',
        b'{"\\ud800": 1}',
        b'{"user": "a", "user": "b"}',
        b'{"user": 7}',
        b'{"user": {}}',
        pytest.param(b'{"user":' + b"[" * 100_000, id="deep"),
        pytest.param(b'{"user": ' + b"9" * 5000 + b"}", id="long number"),
    ],
)
def test_a_body_that_is_not_a_request_is_refused(web, body):
    response = web.post(GEO + "GetAccount", content=body, headers=JSON)
    assert refusal(response) == (400, "INVALID_FIELD")


@pytest.mark.parametrize("lat", [None, "NaN", "north", 95.5, "1e999", True, [1]])
def test_a_bad_coordinate_charges_nothing(web, both, lat):
    response = web.call(GEO + "Rate", VOTE | {"user": "lost", "lat": lat})
    assert refusal(response) == (400, "INVALID_FIELD")
    assert "lat" in response.json()["message"]
    assert both.geo.account("lost").budget == 100


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data())
def test_no_json_gives_a_server_error(web, data):
    method = data.draw(st.sampled_from([m for m in METHODS if m.GetOptions().idempotency_level]))
    names = [field.json_name for field in method.input_type.fields] or ["none"]
    body = data.draw(st.dictionaries(st.sampled_from(names), _VALUES, max_size=3))
    assert web.post(path_of(method), content=json.dumps(body), headers=JSON).status_code < 500


def test_a_body_past_the_limit_is_refused_even_if_its_length_is_not_declared(web):
    body = b'{"user": "ana"' + b" " * 4 * 2**20 + b"}"
    for content in (body, iter([body])):
        response = web.post(GEO + "GetAccount", content=content, headers=JSON)
        assert refusal(response) == (413, "LIMIT_EXCEEDED")


def test_a_large_batch_goes_through(web):
    questions = [{"worker": f"w{number}", "category": "a"} for number in range(2000)]
    answer = web.call(REPUTATION + "BatchPredictQuality", {"questions": questions}).json()
    assert [p["worker"] for p in answer["predictions"]] == [q["worker"] for q in questions]


def test_wrong_methods_paths_and_timeouts_get_json_errors(web):
    response = web.get(GEO + "Query")
    assert (*refusal(response), response.headers["allow"]) == (405, "INVALID_FIELD", "POST")
    for path in (
        "/nothing",
        "/static/",
        "/static/%2e%2e/server.py",
        "/static/%00",
        "/vendor/" + "a" * 999,
    ):
        assert refusal(web.get(path)) == (404, "NOT_FOUND")
    for timeout, expected in (("soon", (400, "INVALID_FIELD")), ("0", (504, "DEADLINE_EXCEEDED"))):
        response = web.call(GEO + "GetAccount", {"user": "a"}, **{"connect-timeout-ms": timeout})
        assert refusal(response) == expected


def test_metrics_join_both_services_and_outlive_one(tmp_path):
    with services(tmp_path) as rig, gateway(rig) as web:
        text = web.get("/metrics").text
        assert "renown_geo_calls_total" in text and "renown_reputation_calls_total" in text
        rig.stop("geo")
        text = web.get("/metrics").text
        assert 'renown_up{service="geo"} 0\n' in text
        assert 'renown_up{service="reputation"} 1\n' in text
        assert "renown_reputation_calls_total" in text


def holds(answer, shown):
    if isinstance(shown, dict):
        return all(holds(answer[name], value) for name, value in shown.items())
    if isinstance(shown, list):
        return len(answer) == len(shown) and all(map(holds, answer, shown))
    return answer == shown


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_curl_examples_give_the_answers_shown(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text()
    examples = re.findall(r"```sh\n(curl .*?)```\n\n```json\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == manual.count("\ncurl ") > 0
    with services(tmp_path) as rig, gateway(rig) as web:
        for command, shown in examples:
            ours = command.replace("http://127.0.0.1:8080", f"--noproxy '*' {web.base_url}")
            done = subprocess.run(ours, shell=True, capture_output=True, check=True)
            assert holds(json.loads(done.stdout), json.loads(shown)), done.stdout
