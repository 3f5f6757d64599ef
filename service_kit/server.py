"""A running service: its port, its record, its health, and an orderly stop."""

import logging
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2_grpc

from renown.common.v1 import common_pb2
from renown.errors import FailedPrecondition, RenownError
from service_kit import tickets
from service_kit.access import Caller, Keys
from service_kit.blueprint import Blueprint, Resources, needing_extra
from service_kit.chores import Chore
from service_kit.clock import Clock, system_clock
from service_kit.dispatch import Gate, abort, metadata_of, route
from service_kit.metrics import Metrics
from service_kit.processes import Workers
from service_kit.settings import Settings
from service_kit.storage.database import Database
from service_kit.storage.schema import migrate

log = logging.getLogger(__name__)

_THREADS = 64
_DRAIN_S = 5
_MONITORING = common_pb2.DESCRIPTOR.services_by_name["MonitoringService"]


class _Monitoring:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def get_metrics(self, request: object, caller: Caller) -> common_pb2.GetMetricsResponse:
        return common_pb2.GetMetricsResponse(text=self._metrics.text())


class _Reflection(reflection.ReflectionServicer):
    """Reflection, for callers with any key."""

    def __init__(self, services: list[str], keys: Keys) -> None:
        super().__init__(services)
        self._keys = keys

    def ServerReflectionInfo(self, request_iterator: Any, context: Any) -> Any:
        try:
            self._keys.scope_of(metadata_of(context))
        except RenownError as error:
            abort(context, error)
        return super().ServerReflectionInfo(request_iterator, context)


class _Health(health.HealthServicer):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._names = ("", service)
        self._status: int | None = None
        self._report(health_pb2.HealthCheckResponse.NOT_SERVING)

    def check_on(self, database: Database) -> None:
        try:
            database.check_present()
            database.check_intact()
            database.head()
        except RenownError:
            self._report(health_pb2.HealthCheckResponse.NOT_SERVING)
            raise
        self._report(health_pb2.HealthCheckResponse.SERVING)

    def _report(self, status: Any) -> None:
        if status != self._status:
            self._status = status
            for name in self._names:
                self.set(name, status)


@contextmanager
def serving(blueprint: Blueprint, settings: Settings, clock: Clock = system_clock) -> Iterator[str]:
    """Runs a service until the block ends. Gives its address, which tells a port asked for as 0."""
    keys = Keys(settings.server_keys)
    keys.require_for(settings.address(blueprint.name))
    metrics, gate = Metrics(blueprint.name), Gate()
    health_service = _Health(blueprint.descriptor.full_name)
    with ExitStack() as stack:
        folder = stack.enter_context(blueprint.owning_folder(settings))

        server = _grpc_server(blueprint.name, settings, stack)
        route(server, blueprint.descriptor, gate, keys, metrics)
        route(server, _MONITORING, Gate(_Monitoring(metrics)), keys, metrics)
        health_pb2_grpc.add_HealthServicer_to_server(health_service, server)
        names = [blueprint.descriptor.full_name, _MONITORING.full_name, health.SERVICE_NAME]
        reflection_pb2_grpc.add_ServerReflectionServicer_to_server(_Reflection(names, keys), server)
        address = _bind(server, blueprint.name, settings)
        server.start()
        stack.callback(lambda: server.stop(0.1).wait())

        store = blueprint.store(settings)
        with blueprint.expecting_record(settings):
            migrate(store, blueprint.migrations)
        database = Database(store, clock)
        stack.callback(database.close)
        scratch = folder / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        workers = Workers()
        resources = Resources(database, folder, scratch, metrics, workers)
        gate.open(stack.enter_context(blueprint.open(settings, resources)))

        # From here down is undone first: say so, drain, and then give up on long work.
        stack.enter_context(workers)
        stack.callback(gate.close, _DRAIN_S)
        stack.callback(health_service.enter_graceful_shutdown)
        stack.enter_context(Chore("expiry", lambda: tickets.forget_old(database), every_s=600))
        health_service.check_on(database)
        stack.enter_context(Chore("health", lambda: health_service.check_on(database), every_s=0.5))
        log.info("serving", extra={"fields": {"address": address, "record": str(store)}})
        yield address
    log.info("stopped")


def _grpc_server(service: str, settings: Settings, stack: ExitStack) -> grpc.Server:
    interceptors = []
    if settings.otlp_endpoint:
        with needing_extra("traces"):
            from service_kit.traces import tracing
        interceptors.append(stack.enter_context(tracing(service, settings.otlp_endpoint)))
    threads = ThreadPoolExecutor(_THREADS, "call")
    stack.callback(threads.shutdown, wait=False)
    return grpc.server(
        threads,
        interceptors=interceptors,
        maximum_concurrent_rpcs=settings.max_calls,
        options=[("grpc.so_reuseport", 0)],  # Or a second server would share the port silently.
    )


def _bind(server: grpc.Server, service: str, settings: Settings) -> str:
    address = settings.address(service)
    try:
        if settings.tls_cert and settings.tls_key:
            settings.tls_context()  # gRPC would report a bad file as a port that is taken.
            authority = settings.tls_client_ca.read_bytes() if settings.tls_client_ca else None
            pair = settings.tls_key.read_bytes(), settings.tls_cert.read_bytes()
            credentials = grpc.ssl_server_credentials([pair], authority, authority is not None)
            port = server.add_secure_port(address, credentials)
        else:
            port = server.add_insecure_port(address)
    except RuntimeError:
        raise FailedPrecondition(
            f"the {service} service cannot listen on {address}: the port is in use, or the "
            f"address is not this machine's. Set RENOWN_{service.upper()}_ADDRESS to another"
        ) from None
    return f"{address.rpartition(':')[0]}:{port}"
