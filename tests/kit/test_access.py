import logging

import grpc
import pytest
import trustme
from google.protobuf import descriptor_pb2, descriptor_pool
from google.protobuf.message_factory import GetMessageClass
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from renown import Client, Tls, errors
from renown.calls import Call, Upload
from renown.common.v1 import common_pb2
from renown_app.health import status_of
from renown_app.parts import SERVICES, blueprint
from service_kit.access import Keys, Rule

KEYS = "admin:admin-secret, write:write-secret, read:read-secret, read:rotated-secret"
URL = "https://example.org/"
METHODS = [(name, method) for name in SERVICES for method in blueprint(name).descriptor.methods]


def access_of(method):
    return method.GetOptions().Extensions[common_pb2.access]


def refusal(rig, service, method, **identity):
    """Which of the two access errors an empty request gets, if either."""
    request = GetMessageClass(method.input_type)()
    if method.client_streaming:
        request = Upload(request, [], common_pb2.ImportCommit(dry_run=True))
    with Client(**{service: rig.start(service)}, **identity) as client:
        try:
            getattr(client, service).transport.send(Call(request, repr))
        except (errors.Unauthenticated, errors.PermissionDenied) as error:
            return type(error)
        except errors.RenownError:
            pass
    return None


def test_every_method_admits_its_scope_and_nothing_less(sqlite_rig, caplog):
    caplog.set_level(logging.DEBUG, "service_kit")
    sqlite_rig.configure(server_keys=KEYS)
    for service, method in METHODS:
        access = access_of(method)
        assert access.scope, f"{method.name} has no scope"
        expected = {None: errors.Unauthenticated, "wrong-secret": errors.Unauthenticated}
        for scope, key in [(1, "read-secret"), (1, "rotated-secret"), (2, "write-secret")]:
            expected[key] = errors.PermissionDenied if scope < access.scope else None
        for key, outcome in expected.items():
            assert refusal(sqlite_rig, service, method, api_key=key) is outcome, (method.name, key)
        as_end_user = refusal(sqlite_rig, service, method, api_key="admin-secret", end_user="ana")
        assert as_end_user is (None if access.end_users else errors.PermissionDenied)
    assert caplog.records
    assert "secret" not in repr([vars(record) for record in caplog.records])


def test_the_contract_keeps_its_conventions():
    for _, method in METHODS:
        access, fields = access_of(method), method.input_type.fields_by_name
        reads = (
            method.GetOptions().idempotency_level == descriptor_pb2.MethodOptions.NO_SIDE_EFFECTS
        )
        dangerous = ("Pay", "Refit", "Import", "Grant", "Erase", "Hide", "Void", "Export")
        if method.name.startswith(dangerous):
            assert access.scope == common_pb2.SCOPE_ADMIN, method.name
        if access.scope == common_pb2.SCOPE_ADMIN:
            assert not access.end_users, method.name
        if not reads:
            assert access.scope != common_pb2.SCOPE_READ, method.name
            assert "request_id" in fields or "commit" in fields, method.name
        if method.name.startswith("List"):
            assert "page_token" in fields, method.name


def test_a_new_method_is_denied_until_it_has_a_scope():
    file = descriptor_pb2.FileDescriptorProto(name="new.proto")
    file.message_type.add(name="Empty")
    file.service.add(name="New").method.add(name="Do", input_type=".Empty", output_type=".Empty")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    with pytest.raises(errors.PermissionDenied, match="no scope"):
        Rule(pool.FindMethodByName("New.Do")).admit(Keys(None), {})


def test_an_end_user_spends_only_their_own_budget_and_has_their_own_request_ids(sqlite_rig):
    address = sqlite_rig.start("geo")
    with Client(geo=address, end_user="ana") as ana, Client(geo=address, end_user="bén") as ben:
        assert ana.geo.rate("ana", URL, 0, 0, 5, request_id="1").budget == 95
        assert ben.geo.rate("bén", URL, 0, 0, 7, request_id="1").budget == 93
        with pytest.raises(errors.PermissionDenied):
            ben.geo.rate("ana", URL, 0, 0, 5)
        with pytest.raises(errors.PermissionDenied):
            ben.geo.account("ana")


def test_health_needs_no_key_and_reflection_does(sqlite_rig):
    sqlite_rig.configure(server_keys=KEYS)
    assert status_of(sqlite_rig.geo.transport.connection) == "SERVING"
    with grpc.insecure_channel(sqlite_rig.start("geo")) as channel:
        with pytest.raises(grpc.RpcError) as failure:
            ProtoReflectionDescriptorDatabase(channel).get_services()
        assert failure.value.code() is grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.parametrize("address", ["0.0.0.0:0", "[::]:0"])
def test_a_server_will_not_face_a_network_without_keys(sqlite_rig, address):
    sqlite_rig.configure(geo_address=address)
    with pytest.raises(errors.FailedPrecondition, match="RENOWN_SERVER_KEYS"):
        sqlite_rig.start("geo")


@pytest.mark.parametrize("keys", ["secret", "root:secret", "admin:", "read:secret,admin:secret"])
def test_malformed_keys_are_refused_without_being_shown(sqlite_rig, keys):
    sqlite_rig.configure(server_keys=keys)
    with pytest.raises(errors.FailedPrecondition, match="RENOWN_SERVER_KEYS") as failure:
        sqlite_rig.start("geo")
    assert "secret" not in str(failure.value)


@pytest.fixture
def pem(tmp_path):
    authority, stranger = trustme.CA(), trustme.CA()
    files = {"ca": authority.cert_pem, "other_ca": stranger.cert_pem}
    for name, issuer in [("server", authority), ("client", authority), ("other", stranger)]:
        issued = issuer.issue_cert("127.0.0.1")
        files |= {name: issued.cert_chain_pems[0], f"{name}_key": issued.private_key_pem}
    for name, content in files.items():
        content.write_to_path(tmp_path / name)
    return {name: tmp_path / name for name in files}


@pytest.mark.parametrize("mutual", [False, True])
def test_tls(sqlite_rig, pem, mutual):
    sqlite_rig.configure(
        tls_cert=pem["server"],
        tls_key=pem["server_key"],
        tls_client_ca=pem["ca"] if mutual else None,
    )

    def gets_in(tls):
        with Client(geo=sqlite_rig.start("geo"), tls=tls) as client:
            return status_of(client.geo.transport.connection) == "SERVING"

    assert gets_in(Tls(pem["ca"], pem["client"], pem["client_key"]))
    assert gets_in(Tls(pem["ca"])) is not mutual
    assert gets_in(Tls(pem["ca"], pem["other"], pem["other_key"])) is not mutual
    assert not gets_in(Tls(pem["other_ca"], pem["client"], pem["client_key"]))
    assert not gets_in(False)


def test_a_key_that_is_not_the_certificates_is_named_as_the_cause(sqlite_rig, pem):
    sqlite_rig.configure(tls_cert=pem["server"], tls_key=pem["other_key"])
    with pytest.raises(errors.FailedPrecondition, match="RENOWN_TLS_KEY"):
        sqlite_rig.start("geo")
