"""Inside the services, a time is a whole number of microseconds since 1970, in UTC."""

import time
from collections.abc import Callable

from google.protobuf.timestamp_pb2 import Timestamp

Clock = Callable[[], int]

SECOND_US = 1_000_000
DAY_US = 86_400 * SECOND_US


def system_clock() -> int:
    return time.time_ns() // 1000


def set_time(stamp: Timestamp, time_us: int) -> None:
    """For long lists: filling a message's own field is several times faster than giving it one."""
    stamp.seconds, micros = divmod(time_us, SECOND_US)
    stamp.nanos = micros * 1000


def to_timestamp(time_us: int) -> Timestamp:
    set_time(stamp := Timestamp(), time_us)
    return stamp
