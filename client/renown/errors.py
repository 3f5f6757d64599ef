"""Everything that a call can raise. The servers raise the same classes."""

from typing import ClassVar

from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

DOMAIN = "renown"
DETAILS_KEY = "grpc-status-details-bin"


class RenownError(Exception):
    """A failed call.

    `reason` is stable, for programs. `field` names the input at fault, if there is one.
    """

    code: ClassVar[StatusCode] = StatusCode.INTERNAL
    reason: str = "INTERNAL"

    def __init__(self, message: str, *, reason: str = "", **metadata: str) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason or self.reason
        self.metadata = metadata

    @property
    def field(self) -> str:
        return self.metadata.get("field", "")


class InvalidArgument(RenownError):
    """The request is wrong, whatever the state of the service."""

    code, reason = StatusCode.INVALID_ARGUMENT, "INVALID_FIELD"


class NotFound(RenownError):
    """The thing named does not exist."""

    code, reason = StatusCode.NOT_FOUND, "NOT_FOUND"


class Conflict(RenownError):
    """An id or a name is taken by something different."""

    code, reason = StatusCode.ALREADY_EXISTS, "ALREADY_EXISTS"


class FailedPrecondition(RenownError):
    """The service is not in a state to do this."""

    code, reason = StatusCode.FAILED_PRECONDITION, "FAILED_PRECONDITION"


class InsufficientBudget(FailedPrecondition):
    """A bid must be strictly smaller than the budget."""

    reason = "INSUFFICIENT_BUDGET"

    @property
    def largest_bid(self) -> int:
        return int(self.metadata["largest_bid"])


class Unauthenticated(RenownError):
    """The key is missing or unknown."""

    code, reason = StatusCode.UNAUTHENTICATED, "UNAUTHENTICATED"


class PermissionDenied(RenownError):
    """This key or end user may not make the call."""

    code, reason = StatusCode.PERMISSION_DENIED, "PERMISSION_DENIED"


class ResourceExhausted(RenownError):
    """The server is overloaded, or its disk is full."""

    code, reason = StatusCode.RESOURCE_EXHAUSTED, "OVERLOADED"


class Unavailable(RenownError):
    """The service could not be reached, even after retries."""

    code, reason = StatusCode.UNAVAILABLE, "UNAVAILABLE"


class DeadlineExceeded(RenownError):
    """No answer came in time. A write may have been made: retry it with the same request id."""

    code, reason = StatusCode.DEADLINE_EXCEEDED, "DEADLINE_EXCEEDED"


class DataLoss(RenownError):
    """The stored record is damaged."""

    code, reason = StatusCode.DATA_LOSS, "RECORD_DAMAGED"


_BY_CODE = {kind.code: kind for kind in RenownError.__subclasses__()}


def to_details(error: RenownError, message: str) -> bytes:
    """The error as a serialised google.rpc.Status."""
    status = status_pb2.Status(code=error.code.value[0], message=message)
    status.details.add().Pack(
        error_details_pb2.ErrorInfo(reason=error.reason, domain=DOMAIN, metadata=error.metadata)
    )
    return bytes(status.SerializeToString())


def from_status(code: StatusCode, message: str, details: bytes = b"") -> RenownError:
    """The error that a gRPC status stands for."""
    info = error_details_pb2.ErrorInfo()
    for detail in status_pb2.Status.FromString(details).details:
        detail.Unpack(info)
    kind = _BY_CODE.get(code, RenownError)
    if info.reason == InsufficientBudget.reason:
        kind = InsufficientBudget
    return kind(message, reason=info.reason, **info.metadata)
