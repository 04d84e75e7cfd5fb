"""Measures DSPy's GEPA and MLflow's MemAlign beside an alignment that with_model.py has made in the same folder.

They get its model, labels and test items, and structured output. It needs `pip install "dspy<3.5" mlflow litellm`,
and OLLAMA_CONTEXT_LENGTH=16384 for the server, which would otherwise cut their prompts.
"""

import argparse
import json
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from protocol import TASKS, Benchmark, Json, Task, draw, gain, hold_out, once, print_row
from recorder import Recorder

Judge = Callable[[Json], object]
# Long enough for any call on a slow computer.
TIMEOUT = 4 * 3600


def truth(item: Json) -> bool:
    return mean(label["value"] for label in item["labels"]) >= 0.5


def context(item: Json) -> Json:
    return item["inputs"] | ({"reference": item["reference_output"]} if "reference_output" in item else {})


def gepa(task: Task, taught: list[Json], options: argparse.Namespace) -> Judge:
    import dspy

    def model(**settings: Any) -> Any:
        return dspy.LM(f"openai/{options.model}", api_base=os.environ["OPENAI_API_BASE"], cache=False, timeout=TIMEOUT, **settings)

    def metric(gold: Any, answer: Any, *_: Any, **__: Any) -> Any:
        return dspy.Prediction(score=float(answer.verdict == gold.verdict), feedback=f"People answered {gold.verdict}.")

    dspy.configure(lm=model(temperature=0, max_tokens=64), adapter=dspy.JSONAdapter())
    names = [*context(taught[0]), "response"]
    examples = [dspy.Example(**context(item), response=item["output"], verdict=truth(item)).with_inputs(*names) for item in taught]
    budget = {"max_metric_calls": options.gepa_calls} if options.gepa_calls else {"auto": "light"}
    optimiser = dspy.GEPA(metric, reflection_lm=model(temperature=1, max_tokens=1000), num_threads=1, **budget)
    judge = dspy.Predict(dspy.Signature(f"{', '.join(names)} -> verdict: bool", task.definition()["question"]))
    # Its manual asks for as small a validation set as will do, and the rest to learn from.
    best = optimiser.compile(judge, trainset=examples[30:], valset=examples[:30])
    return lambda item: best(**context(item), response=item["output"]).verdict


def memalign(task: Task, taught: list[Json], options: argparse.Namespace) -> Judge:
    import mlflow
    from mlflow.entities import AssessmentSource
    from mlflow.genai.judges import make_judge
    from mlflow.genai.judges.optimizers import MemAlignOptimizer

    scratch = tempfile.mkdtemp()
    mlflow.set_tracking_uri(f"sqlite:///{scratch}/mlflow.db")
    mlflow.create_experiment("peers", artifact_location=scratch)
    mlflow.set_experiment("peers")
    traces = []
    for item in taught:
        with mlflow.start_span("item") as span:
            span.set_inputs(context(item))
            span.set_outputs(item["output"])
        mlflow.flush_trace_async_logging()
        mlflow.log_feedback(trace_id=span.trace_id, name=task.criterion, value=truth(item), source=AssessmentSource("HUMAN", "published"))
        traces.append(mlflow.get_trace(span.trace_id))
    model, instructions = f"openai:/{options.model}", task.definition()["question"] + "\n\n{{ inputs }}\n\n{{ outputs }}"
    judge = make_judge(task.criterion, instructions, model, feedback_value_type=bool, inference_params={"temperature": 0, "max_tokens": 300})
    best = judge.align(traces, MemAlignOptimizer(reflection_lm=model, embedding_model=f"openai:/{options.embedder}", embedding_dim=384))
    return lambda item: best(inputs=context(item), outputs=item["output"]).value


PEERS = {"GEPA": gepa, "MemAlign": memalign}


def score(judge: Judge, item: Json) -> Json:
    try:
        value = judge(item)
    except Exception as error:  # noqa: BLE001 - whatever a peer raises is its error on that item
        return {"error": repr(error)[:300]}
    return {"value": value} if isinstance(value, bool) else {"error": repr(value)}


def run_peer(name: str, task: Task, taught: list[Json], test: list[Json], recorder: Recorder, options: argparse.Namespace) -> Json:
    import dspy

    # Both peers ask through DSPy, which gives no schema to a model that it has not heard of.
    dspy.LM.supports_response_schema = True
    judge = PEERS[name](task, taught, options)
    aligning = recorder.take()
    if not aligning["calls"]:
        # MemAlign only logs that it cannot distil its guidelines, as it does with DSPy 3.5.
        raise SystemExit(f"{name} never asked the model while aligning, so its figure would be unfair. See its log.")
    return {"aligning": aligning, "scores": [score(judge, item) for item in test], "scoring": recorder.take()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=os.environ.get("ASSIZE_TEST_MODEL"))
    parser.add_argument("--embedder", default=os.environ.get("ASSIZE_TEST_EMBEDDER"))
    parser.add_argument("--tasks", nargs="+", choices=["nq301", "begin"], default=["nq301", "begin"])
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--arm", default="without text", help="the arm of with_model.py to compare with")
    parser.add_argument("--test-items", type=int, help="at most this many (default the whole test split)")
    parser.add_argument("--gepa-calls", type=int, help='its budget (default its own "light")')
    options = parser.parse_args()

    recorder = Recorder(f"http://{os.environ['OLLAMA_HOST']}", options.folder / "calls")
    os.environ.update(OPENAI_API_BASE=recorder.url(), OPENAI_API_KEY="none", LITELLM_LOCAL_MODEL_COST_MAP="True", MLFLOW_DISABLE_TELEMETRY="true")
    os.environ.update(MLFLOW_GENAI_EVAL_LLM_TIMEOUT=str(TIMEOUT), MLFLOW_GENAI_OPTIMIZE_MAX_WORKERS="1")

    print_row("Task", "Peer", "n", "Errors", "Its kappa", "Assize's", "Assize over it", "Calls to align", "Minutes to align", "Minutes to score")
    for key in options.tasks:
        task, criterion, benchmark = TASKS[key], f"{options.arm} 0", Benchmark(options.folder / f"{key}.assize")
        ours = json.loads((options.folder / f"{key} {criterion}.result.json").read_text("utf-8"))
        rest, test = hold_out(task.items(), 0, options.test_items)
        for name in options.peers:
            r = once(options.folder / f"{key} {name} {len(test)}.result.json", partial(run_peer, name, task, draw(rest, 0), test, recorder, options))
            scored = [item | {"scores": [s | {"evaluator": name}]} for item, s in zip(test, r["scores"], strict=True)]
            benchmark.load(task, criterion, [], scored, scores=True)
            change = benchmark.run("evaluators", "compare", name, name, ours["evaluator"], "--criterion", criterion)["test"]
            figures = (change["n"], sum("error" in s for s in r["scores"]), change["kappa_a"], change["kappa_b"], gain(change))
            print_row(task, name, *figures, r["aligning"]["calls"], round(r["aligning"]["minutes"]), round(r["scoring"]["minutes"]))


if __name__ == "__main__":
    main()
