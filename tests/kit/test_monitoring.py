import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from renown import errors


def test_metrics_count_calls_and_errors(sqlite_rig):
    geo = sqlite_rig.geo
    geo.account("ana")
    with pytest.raises(errors.InvalidArgument):
        geo.account("")
    joined = geo.metrics() + sqlite_rig.reputation.metrics()
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(joined)
        for sample in family.samples
    }
    assert samples["renown_geo_calls_total", "GetAccount"] == 2
    assert samples["renown_geo_call_seconds_count", "GetAccount"] == 2
    assert samples["renown_geo_errors_total", "GetAccount", "INVALID_FIELD"] == 1
    assert samples["renown_geo_shard_lag",] == 0


def test_calls_are_traced_to_a_collector(sqlite_rig):
    names = []

    class Collector(trace_service_pb2_grpc.TraceServiceServicer):
        def Export(self, request, context):
            for resource in request.resource_spans:
                names.extend(span.name for scope in resource.scope_spans for span in scope.spans)
            return trace_service_pb2.ExportTraceServiceResponse()

    collector = grpc.server(ThreadPoolExecutor(1))
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(Collector(), collector)
    port = collector.add_insecure_port("127.0.0.1:0")
    collector.start()
    sqlite_rig.configure(otlp_endpoint=f"http://127.0.0.1:{port}")
    with pytest.raises(errors.InsufficientBudget):
        sqlite_rig.geo.rate("ana", "https://example.org/", 0, 0, 100)
    sqlite_rig.stop()
    collector.stop(0)
    assert names == ["/renown.geo.v1.GeoService/Rate"]


def test_a_caller_with_no_stubs_can_work_from_reflection(sqlite_rig):
    sqlite_rig.configure(server_keys="write:k")
    request = {"user": "ana", "url": "https://example.org/", "lat": 0, "lon": 0, "bid": 10}
    answer = subprocess.check_output(
        [
            Path(sys.executable).with_name("buf"),
            *("curl", "--protocol", "grpc", "--http2-prior-knowledge"),
            *("-H", "authorization: Bearer k", "--reflect-header", "*"),
            *("-d", json.dumps(request)),
            f"http://{sqlite_rig.start('geo')}/renown.geo.v1.GeoService/Rate",
        ]
    )
    assert json.loads(answer).items() >= {"budget": "90", "contributed": True}.items()
