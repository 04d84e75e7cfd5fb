"""Has a function answer a dataset's cases."""

import inspect
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ._encode import as_text, encode, plain
from ._http import AssizeError, Server, back_off

Scores = Mapping[str, float | None]
"""Booleans or numbers, by name. None and NaN are no score."""

RETRIES = 4
TIMEOUT_SECONDS = 60.0


@dataclass(frozen=True)
class Case:
    """What your function is to answer. It never has the reference."""

    id: int
    inputs: dict[str, Any]
    history: list[dict[str, Any]]
    metadata: dict[str, Any]


@dataclass(frozen=True)
class Answer:
    """An output with more to it than its text."""

    output: object
    scores: Scores | None = None
    tool_calls: object = None
    metadata: Mapping[str, object] | None = None


@dataclass(frozen=True)
class TestRun:
    """A run that is answered. By case id, it has the item that each output became, or the error."""

    __test__ = False  # Keeps pytest from collecting it.

    id: int
    name: str
    item_ids: dict[int, int] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)


def run_test(server: Server, wanted: Mapping[str, object], function: Callable[[Case], object]) -> TestRun:
    if inspect.iscoroutinefunction(function):
        raise TypeError("run_test cannot await. Pass a plain function, such as `lambda case: asyncio.run(f(case))`.")
    started = _post(server, "", wanted)
    run = TestRun(started["id"], started["name"])
    for given in started["cases"]:
        case = Case(given["id"], given["inputs"], given["history"], given["metadata"])
        answer = _answer(function, case)
        stored = _post(server, f"/{run.id}/outputs", {"outputs": [{"case_id": case.id, **answer}]})
        if "error" in answer:
            run.errors[case.id] = answer["error"]
        else:
            run.item_ids[case.id] = stored["item_ids"][0]
    _post(server, f"/{run.id}/finish", {})
    return run


def _answer(function: Callable[[Case], object], case: Case) -> dict[str, Any]:
    try:
        result = function(case)
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}
    answer = plain(result if isinstance(result, Answer) else Answer(result))
    if answer["output"] is None and answer["tool_calls"] is None:
        return {"error": "The function returned no output. Return a text, or an Answer."}
    answer["output"] = "" if answer["output"] is None else as_text(answer["output"])
    return {name: value for name, value in answer.items() if value is not None}


def _post(server: Server, path: str, members: Mapping[str, object], failures: int = 0) -> Any:
    try:
        return server.post("/v1/test-runs" + path, encode(members), TIMEOUT_SECONDS)
    except AssizeError as error:
        if not error.passing or failures == RETRIES:
            raise
        time.sleep(max(error.retry_after, back_off(failures)))
    return _post(server, path, members, failures + 1)
