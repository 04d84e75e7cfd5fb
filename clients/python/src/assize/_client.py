"""What an application calls."""

import os
import uuid
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal, Self

from ._http import Server
from ._outbox import Outbox
from ._testrun import Case, Scores, TestRun, run_test


class Assize:
    """A client, safe to share between threads. `record` and `score` never raise, and never wait for Assize."""

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        timeout: float = 5,
        max_queued: int = 10_000,
        max_queued_bytes: int = 32 << 20,
    ) -> None:
        """The address and the key are by default ASSIZE_URL and ASSIZE_KEY. `timeout` is a batch's, in seconds."""
        self._server = Server(url or os.getenv("ASSIZE_URL") or "", key or os.getenv("ASSIZE_KEY") or "")
        self._outbox = Outbox(self._server, timeout, max_queued, max_queued_bytes)

    def record(
        self,
        *,
        inputs: Mapping[str, object] | None = None,
        history: Sequence[object] | None = None,
        output: object = None,
        tool_calls: object = None,
        error: str | BaseException | None = None,
        id: str | None = None,
        session: str | None = None,
        parent: str | None = None,
        kind: Literal["completion", "trace", "tool"] | None = None,
        name: str | None = None,
        prompt: str | None = None,
        agent: str | None = None,
        time: datetime | None = None,
        model: str | None = None,
        input_tokens: float | None = None,
        output_tokens: float | None = None,
        latency_ms: float | None = None,
        metadata: Mapping[str, object] | None = None,
        scores: Scores | None = None,
    ) -> str:
        """Queues a copy of one step, and returns its id.

        `parent` is the id of the trace that it is a step of, `name` is a tool's, and `time` is when it began.
        """
        record_id = str(id or uuid.uuid4())
        self._outbox.put(
            "records",
            lambda: {
                "id": record_id,
                "session": _id(session),
                "parent": _id(parent),
                "kind": kind,
                "name": name,
                "target": _target(prompt, agent),
                "time": time.astimezone(UTC) if time else datetime.now(UTC),
                "inputs": inputs,
                "history": history,
                "output": output,
                "tool_calls": tool_calls,
                "metadata": metadata,
                "model": model,
                "input_tokens": input_tokens,
                "output_tokens": output_tokens,
                "latency_ms": latency_ms,
                "error": f"{type(error).__name__}: {error}" if isinstance(error, BaseException) else error,
                "scores": scores,
            },
        )
        return record_id

    def score(
        self, scores: Scores, *, record: str | None = None, session: str | None = None, item_id: int | None = None
    ) -> None:
        """Queues scores for one record, one whole session, or one item of a test run."""
        self._outbox.put(
            "scores", lambda: {"record": _id(record), "session": _id(session), "item_id": item_id, "scores": scores}
        )

    def run_test(
        self,
        name: str,
        dataset: str,
        function: Callable[[Case], object],
        *,
        prompt: str | None = None,
        agent: str | None = None,
        evaluators: Sequence[str] | None = None,
    ) -> TestRun:
        """Stores what `function` returns for each case, an output or an Answer, and starts the evaluators.

        An exception in the function becomes that case's error. A failed request raises AssizeError.
        """
        wanted = {"name": name, "dataset": dataset, "target": _target(prompt, agent), "evaluators": evaluators}
        return run_test(self._server, wanted, function)

    @property
    def dropped(self) -> int:
        """How many records and scores were given up. The logger "assize" tells why."""
        return self._outbox.dropped

    def flush(self, timeout: float = 10) -> bool:
        """Waits for what is queued, and says whether all since the last flush was stored."""
        return self._outbox.flush(timeout)

    def close(self, timeout: float = 2) -> bool:
        """Flushes, and drops what is left. This also happens when the process exits."""
        return self._outbox.close(timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _id(value: object) -> str | None:
    return None if value is None else str(value)


def _target(prompt: str | None, agent: str | None) -> dict[str, str] | None:
    return {"agent": agent} if agent else {"prompt": prompt} if prompt else None
