"""Asks a service how it is, through gRPC's standard health check."""

from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from renown.connection import Connection

_PATIENCE_S = 3


def status_of(connection: Connection) -> str:
    """SERVING, NOT_SERVING or UNREACHABLE."""
    # By name, so that one service does not answer for the other when addresses are mixed up.
    name = f"renown.{connection.service}.v1.{connection.service.title()}Service"
    with connection.open(grpc) as channel:
        stub: Any = health_pb2_grpc.HealthStub(channel)
        try:
            answer = stub.Check(health_pb2.HealthCheckRequest(service=name), timeout=_PATIENCE_S)
        except grpc.RpcError:
            return "UNREACHABLE"
    return str(health_pb2.HealthCheckResponse.ServingStatus.Name(answer.status))
