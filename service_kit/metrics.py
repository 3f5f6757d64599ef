"""A server's Prometheus metrics. Names start with its own, so that two servers' can be joined."""

from collections.abc import Callable

import prometheus_client as prometheus

_LATENCY_BUCKETS_S = (0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5, 10, 60)


class Metrics:
    def __init__(self, service: str) -> None:
        self._prefix = f"renown_{service}"
        self._registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(self._prefix, registry=self._registry)
        self.calls = self.counter("calls", "Calls answered", "method")
        self.errors = self.counter("errors", "Calls that failed", "method", "reason")
        self.latency = prometheus.Histogram(
            f"{self._prefix}_call_seconds",
            "Time spent on a call",
            ["method"],
            buckets=_LATENCY_BUCKETS_S,
            registry=self._registry,
        )

    def counter(self, name: str, meaning: str, *labels: str) -> prometheus.Counter:
        return prometheus.Counter(
            f"{self._prefix}_{name}", meaning, labels, registry=self._registry
        )

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        """`read` is called at each scrape, and must not wait on anything."""
        gauge = prometheus.Gauge(f"{self._prefix}_{name}", meaning, registry=self._registry)
        gauge.set_function(read)

    def text(self) -> str:
        return prometheus.generate_latest(self._registry).decode()
