"""No request, however odd, is an internal error or spoils what comes after it."""

import contextlib
import math
import random

import pytest
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message_factory import GetMessageClass
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from renown import Feedback, errors
from renown.calls import Call, Upload
from renown.common.v1.common_pb2 import ImportCommit
from renown_app.parts import SERVICES, blueprint

URLS = ["https://example.org/a", "https://example.org/b"]
NAMES = ["ana", "ben", "food", "food/pizza"]
SPAWN_A_WORKER = {"Refit", "Evaluate"}

ODD = {
    Field.TYPE_STRING: st.text() | st.sampled_from(["\0", "/", " ", "%_?'\"\\", "ß" * 256]),
    Field.TYPE_DOUBLE: st.floats() | st.sampled_from([5e-324, 1e-300, 1e300, 90, -180]),
    Field.TYPE_INT32: st.integers(-(2**31), 2**31 - 1),
    Field.TYPE_INT64: st.integers(-(2**63), 2**63 - 1)
    | st.sampled_from([-62_135_596_800, 253_402_300_799, 2**63 - 1]),
    Field.TYPE_UINT32: st.integers(0, 2**32 - 1),
    Field.TYPE_UINT64: st.integers(0, 2**64 - 1),
    Field.TYPE_ENUM: st.integers(-1, 99),
    Field.TYPE_BOOL: st.booleans(),
}


def ordinary(field, rng):
    """A value that is likely to pass, so that the odd one beside it gets past the checks."""
    if field.name in ("request_id", "page_token", "market") or rng.random() < 0.03:
        return None
    if field.type == Field.TYPE_STRING:
        return rng.choice(URLS if "url" in field.name else NAMES)
    if field.type == Field.TYPE_DOUBLE:
        return rng.random()
    return rng.choice([False, True] if field.type == Field.TYPE_BOOL else [1, 2])


def fill(message, data, rng, odds):
    for field in message.DESCRIPTOR.fields:
        optional = field.message_type or field.is_repeated
        if optional and rng.random() < (0.1 if field.message_type and field.is_repeated else 0.6):
            continue
        for _ in range(rng.randint(1, 3) if field.is_repeated else 1):
            held = getattr(message, field.name)
            if field.message_type:
                if not field.message_type.GetOptions().map_entry:
                    fill(held.add() if field.is_repeated else held, data, rng, odds)
                continue
            value = data.draw(ODD[field.type]) if rng.random() < odds else ordinary(field, rng)
            if value is not None:
                held.append(value) if field.is_repeated else setattr(message, field.name, value)


@pytest.mark.parametrize("service", SERVICES)
def test_fuzzed_requests(rig, service):
    sdk, rng = getattr(rig, service), random.Random(0)
    if service == "geo":
        rig.geo.rate("ana", URLS[0], 0.5, 0.5, 5, tag="food")
    else:
        sdk.record_many([Feedback(f"w{n % 30}", NAMES[n % 4], rng.random()) for n in range(200)])

    def fuzz(method):
        examples = 3 if method.name in SPAWN_A_WORKER else 40

        @settings(max_examples=examples, phases=[Phase.generate])
        @given(st.data(), st.integers(0, 2**32))
        def call(data, seed):
            request = GetMessageClass(method.input_type)()
            fill(request, data, random.Random(seed), odds=0.15)
            if method.client_streaming:
                request = Upload(request, [], ImportCommit())
            with contextlib.suppress(
                errors.InvalidArgument, errors.NotFound, errors.Conflict, errors.FailedPrecondition
            ):
                answer = sdk.transport.send(Call(request, str))
                assert not {"nan", "inf", "-inf"} & set(answer.split()), request

        call()

    # Writes go first, so that the reads meet whatever they left behind.
    for method in sorted(
        blueprint(service).descriptor.methods,
        key=lambda m: (m.name in SPAWN_A_WORKER, m.GetOptions().idempotency_level),
    ):
        fuzz(method)

    if service == "geo":
        sdk.rate("newcomer", "https://example.org/new", 0.5, 0.5, 99)
        assert sdk.query(0, 0, 30_000, users=["newcomer"])[0].score == 99
    else:
        sdk.refit()
        for p in sdk.predict_many([(w, c) for w in [*NAMES, "w1"] for c in NAMES]):
            assert math.isfinite(p.quality) and 0 <= p.low <= p.quality <= p.high <= 1
    assert rig.audit(service) == []
