"""Freeplay's own SDK records in Assize."""

from typing import Any
from uuid import UUID

import pytest
from conftest import Running
from freeplay import Freeplay
from freeplay.errors import FreeplayError
from freeplay.resources.recordings import CallInfo, RecordPayload, RecordUpdatePayload, UsageTokens
from freeplay.resources.traces import TraceUpdatePayload

ASKED = {"role": "user", "content": "Why?"}


@pytest.fixture
def sdk(assize: Running) -> Freeplay:
    return Freeplay(assize.key, assize.url + "/api")


def record(sdk: Freeplay, output: str, **more: Any) -> str:
    messages = [ASKED, {"role": "assistant", "content": output}]
    return str(sdk.recordings.create(RecordPayload("p", messages, **more)).completion_id)


def test_a_session_arrives_with_its_scores_and_feedback(sdk: Freeplay, assize: Running) -> None:
    session = sdk.sessions.create({"plan": "free"})
    trace = session.create_trace("Why?", agent_name="helper")
    call = CallInfo("openai", "m", 1735787045.0, 1735787045.25, usage=UsageTokens(3, 4))
    within = {"session_info": session.session_info, "parent_id": UUID(trace.trace_id)}
    completion_id = record(sdk, "Because.", inputs={"q": "Why?"}, call_info=call, eval_results={"ok": True}, **within)
    session.create_trace({"city": "Oslo"}, kind="tool", name="weather").record_output("p", {"rain": True})
    sdk.customer_feedback.update_trace("p", trace.trace_id, {"freeplay_feedback": "negative"})
    trace.record_output("p", "Because.", eval_results={"steps": 2})
    sdk.recordings.update(RecordUpdatePayload("p", completion_id, eval_results={"overlap": 0.5}))
    sdk.customer_feedback.update("p", completion_id, {"freeplay_feedback": "positive"})
    ids = ("p", session.session_id, trace.trace_id)
    sdk.traces.update(TraceUpdatePayload(*ids, feedback={"stars": 4}, eval_results={"ok": False}))

    completion, tool, agent = assize.items()
    assert (completion["id"], completion["inputs"], completion["history"]) == (completion_id, {"q": "Why?"}, [ASKED])
    assert completion["metadata"] == {
        "provider": "openai",
        "plan": "free",
        "session": session.session_id,
        "time": "2025-01-02T03:04:05Z",
        "model": "m",
        "latency_ms": 250,
        "input_tokens": 3,
        "output_tokens": 4,
        "total_tokens": 7,
    }
    assert completion["scores"] == {"ok": True, "overlap": 0.5, "freeplay_feedback": True}
    assert (tool["metadata"]["tool"], tool["inputs"], tool["output"]) == ("weather", {"city": "Oslo"}, '{"rain":true}')
    assert (agent["target"], agent["inputs"], agent["output"]) == ({"agent": "helper"}, {"input": "Why?"}, "Because.")
    assert agent["scores"] == {"freeplay_feedback": False, "steps": 2, "stars": 4, "ok": False}


def test_new_messages_make_a_sequel_that_takes_later_scores(sdk: Freeplay, assize: Running) -> None:
    first = sdk.recordings.create(RecordPayload("p", [ASKED], inputs={"q": "Why?"})).completion_id
    because, more = {"role": "assistant", "content": "Because."}, {"role": "user", "content": "More."}
    sdk.recordings.update(RecordUpdatePayload("p", first, [because], {"ok": True}))
    sdk.recordings.update(RecordUpdatePayload("p", first, [more, {"role": "assistant", "content": "No."}]))
    sdk.customer_feedback.update("p", first, {"liked": False})

    items = assize.items()
    assert [(item["id"], item["history"], item.get("output"), item["scores"]) for item in items] == [
        (first, [ASKED], None, {}),
        (first + "+1", [ASKED], "Because.", {"ok": True}),
        (first + "+2", [ASKED, because, more], "No.", {"liked": False}),
    ]
    assert len({(item["metadata"]["session"], item["inputs"]["q"]) for item in items}) == 1


def test_what_cannot_be_kept_raises(sdk: Freeplay, assize: Running) -> None:
    completion_id = record(sdk, "Because.")
    with pytest.raises(FreeplayError, match="400"):
        sdk.customer_feedback.update("p", completion_id, {"liked": True, "comment": "Nice."})
    assert assize.items()[0]["scores"] == {"liked": True}
    with pytest.raises(FreeplayError, match="no record"):
        sdk.recordings.update(RecordUpdatePayload("p", "unknown", [ASKED]))
    with pytest.raises(FreeplayError, match="Assize takes only"):
        sdk.prompts.update_version_environments("p", "template", "version", ["prod"])
    with pytest.raises(FreeplayError, match="not a key"):
        record(Freeplay("old", assize.url + "/api"), "Because.")


def test_completions_answer_a_test_run(sdk: Freeplay, assize: Running) -> None:
    check = assize.folder / "check.js"
    check.write_text('function evaluate({ output }) { return output === "ONE"; }')
    assize.run("evaluators", "add", "one", "--result", "boolean", "--code", check)
    run = sdk.test_runs.create("p", "cases", include_outputs=True, name="new")
    cases = sorted(run.get_test_cases(), key=lambda case: case.id)
    assert "SECRET" not in str([vars(case) for case in cases])
    assert (cases[0].custom_metadata, cases[1].history) == ({"topic": "counting"}, [{"role": "user", "content": "Hi"}])
    for case in cases:
        output, info = str(case.variables["question"]).upper(), run.get_test_run_info(case.id)
        completion_id = record(sdk, output, test_run_info=info, eval_results={"loud": True})
    sdk.recordings.update(RecordUpdatePayload("p", completion_id, eval_results={"later": 2}))

    assize.run("test", "--run", "new", "--min", "one=0")
    scores = [item["scores"] for item in assize.items("new")]
    assert scores == [{"loud": True, "one": True}, {"loud": True, "later": 2, "one": False}]


def test_traces_answer_an_agents_test_run(sdk: Freeplay, assize: Running) -> None:
    assize.add_dataset("tasks", [{"inputs": {"input": text}, "target": {"agent": "helper"}} for text in ("one", "two")])
    run, session = sdk.test_runs.create("p", "tasks", name="new"), sdk.sessions.create()
    first, second = sorted(run.get_trace_test_cases(), key=lambda case: case.id)
    trace, info = session.create_trace(first.input, agent_name="helper"), run.get_test_run_info(first.id)
    record(sdk, "Thinking.", test_run_info=info, parent_id=UUID(trace.trace_id))
    trace.record_output("p", first.input.upper(), test_run_info=info)
    sdk.customer_feedback.update_trace("p", trace.trace_id, {"liked": True})
    trace, info = session.create_trace(second.input), run.get_test_run_info(second.id)
    trace.record_output("p", "TWO")
    sdk.traces.update(TraceUpdatePayload("p", session.session_id, trace.trace_id, test_run_info=info))

    assert [(item["output"], item["scores"]) for item in assize.items("new")] == [("ONE", {"liked": True}), ("TWO", {})]
    assert [item["output"] for item in assize.items()] == ["Thinking.", "TWO"]
