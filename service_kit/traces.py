"""OpenTelemetry traces, which need the `traces` extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
from opentelemetry.instrumentation.grpc import filters, server_interceptor
from opentelemetry.sdk.resources import SERVICE_NAME, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor


@contextmanager
def tracing(service: str, endpoint: str) -> Iterator[Any]:
    """An interceptor that gives each call a span, under the caller's `traceparent` if any."""
    provider = TracerProvider(resource=Resource.create({SERVICE_NAME: f"renown-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint, timeout=2)))
    try:
        yield server_interceptor(provider, filters.negate(filters.health_check()))
    finally:
        provider.shutdown()
