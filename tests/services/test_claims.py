import asyncio
from types import SimpleNamespace

import pytest

from fondly.bus.claims import Claims
from fondly.bus.subjects import CLAIM_PREFIX


def consumer(out=1, idle=1, deliveries=7):
    delivered = SimpleNamespace(consumer_seq=deliveries)
    return SimpleNamespace(name="faces", num_ack_pending=out, num_waiting=idle, delivered=delivered)


def looks_until_stuck(claims, consumers):
    return next((look for look, found in enumerate(consumers) if claims.is_stuck(found)), None)


@pytest.fixture
def claims():
    return Claims(ack_seconds=15, look_seconds=1)


@pytest.mark.parametrize(
    "consumers",
    [[consumer(out=0)] * 99, [consumer(idle=0)] * 99, [consumer(deliveries=n // 20) for n in range(99)]],
    ids=["empty", "no service is pulling", "still delivering"],
)
def test_what_is_not_stuck(claims, consumers):
    assert looks_until_stuck(claims, consumers) is None


@pytest.mark.parametrize(
    ("stage", "said", "looks"),
    [("faces", b"0.0", 35), ("faces", b"60.0", 95), ("ingest", b"60.0", 6), ("faces", b"soon", 6)],
)
def test_a_claim_buys_its_own_stage_time(claims, stage, said, looks):
    assert looks_until_stuck(claims, [consumer()] * 30) is None
    asyncio.run(claims.hear(SimpleNamespace(subject=CLAIM_PREFIX + stage, data=said)))
    assert looks_until_stuck(claims, [consumer()] * 99) == looks
