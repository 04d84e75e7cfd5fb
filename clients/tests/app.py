"""An application that uses the Python client. It plays the part that its argument names, as app.mjs does."""

import json
import multiprocessing
import os
import sys
from datetime import UTC, datetime
from typing import Any

from assize import Answer, Assize, AssizeError, Case

client = Assize()


def conversation() -> object:
    inputs = {"question": "Où?"}
    step = client.record(
        inputs=inputs,
        history=[{"role": "user", "content": [{"type": "text", "text": "Hi"}]}],
        output="Ici.",
        session="s",
        parent="t",
        prompt="guide",
        model="m",
        input_tokens=3,
        output_tokens=4,
        latency_ms=12.5,
        time=datetime(2025, 1, 2, 3, 4, 5, tzinfo=UTC),
        metadata={"plan": "free"},
        scores={"short": True},
    )
    inputs["question"] = "changed"
    client.score({"overlap": 0.5}, record=step)
    client.record(id="t", session="s", agent="travel", inputs={"input": "Où?"}, error=TypeError("no map"))
    client.score({"solved": False}, session="s")
    return {"id": step, "stored": client.flush(60)}


def odd_values() -> object:
    class Unreadable:
        def __str__(self) -> str:
            raise ValueError

    ring: dict[str, Any] = {"nan": float("nan"), "set": {1}, "bytes": b"abc", "half": "\ud800", "odd": Unreadable()}
    ring["ring"] = ring
    client.record(inputs=ring, output={"n": 1}, latency_ms=float("nan"), scores={"none": float("inf"), "fine": 1})
    return client.flush(60)


def bad_among_good() -> object:
    for n in range(1200):
        client.record(id=f"r{n}", output="good")
    client.record(id="r1", output="another text")
    client.record(output="bad", latency_ms=-1)
    client.record(output="bad", model=5)  # type: ignore[arg-type]
    client.record(output="x" * (16 << 20))
    client.score({"lost": True}, item_id=99_999)
    client.score({"kept": True}, record="r0")
    return {"stored": client.flush(60), "dropped": client.dropped}


def one() -> object:
    client.record(output="one")
    return {"stored": client.flush(60), "dropped": client.dropped}


def no_flush() -> object:
    return client.record(output="last words")


def overflow() -> object:
    small = Assize(max_queued=3, max_queued_bytes=1000)
    small.record(output="x" * 1000)
    for _ in range(5):
        small.record(output="x")
    return {"full": small.dropped, "stored": small.close(0.1), "dropped": small.dropped}


def impatient() -> object:
    hasty = Assize(timeout=0.5)
    hasty.record(output="one")
    return hasty.flush(60)


def answer(case: Case) -> Answer:
    if case.history:
        raise TypeError("no idea")
    return Answer(case.inputs["question"].upper(), scores={"loud": True}, metadata={"saw": repr(case)})


def test_run() -> object:
    try:
        run = client.run_test("new", "cases", answer, agent="shouter")
    except AssizeError as error:
        return {"status": error.status, "message": str(error)}
    for item_id in run.item_ids.values():
        client.score({"later": 2}, item_id=item_id)
    return {"errors": list(run.errors.values()), "stored": client.flush(60)}


def forks() -> object:
    client.record(output="parent")
    worker = multiprocessing.get_context("fork").Process(target=lambda: client.record(output="worker"))
    worker.start()
    worker.join()
    if os.fork() == 0:
        client.record(output="child")
        sys.exit()
    os.wait()
    return client.flush(60)


print(json.dumps(globals()[sys.argv[1]]()))
