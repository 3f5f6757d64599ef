"""What every service answers beside its own calls."""

from renown.calls import Call, Mode, Service, rpc
from renown.common.v1 import common_pb2


class Monitored(Service[Mode]):
    @rpc
    def metrics(self) -> Call[str]:
        """The server's metrics, in the Prometheus text format."""
        return Call(common_pb2.GetMetricsRequest(), lambda reply: reply.text)
