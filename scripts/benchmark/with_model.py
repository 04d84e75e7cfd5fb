"""Measures alignment with a real model. Run it again with the same folder to resume."""

import argparse
import os
from functools import partial
from pathlib import Path

from protocol import TASKS, Benchmark, Json, Task, draw, gain, hold_out, once, print_row

# Each arm is a criterion of its own in one file, so that all share the model's cached answers.
# Imported scores are there to be compared with, and are never a signal.
# The widest comes first, so that the model reads each item once for all of its questions.
ARMS = {
    "full": "evaluators,embeddings",
    "without text": "evaluators,embeddings,text",
    "calibrated with text": "evaluators,embeddings,checklist,rewrite,examples",
    "calibrated": "evaluators,embeddings,text,checklist,rewrite,examples",
}
# Long enough for every step on a slow computer, so that the result does not depend on its speed.
MINUTES = "1440"


def measure(benchmark: Benchmark, task: Task, seed: int, arm: str, options: argparse.Namespace) -> Json:
    rest, test = hold_out(task.items(), 0, options.test_items)
    name = f"{arm} {seed}"
    benchmark.load(task, name, draw(rest, seed), test, scores=True)
    # A run that was stopped while scoring has left its result in use, which would get a second search.
    if any(e["criterion"] == name and e["name"] == "judge" for e in benchmark.run("evaluators", "list")):
        benchmark.run("evaluators", "edit", "judge", "--criterion", name, "--use", "1")
    result = benchmark.run("align", name, "--model", options.model, "--minutes", MINUTES, "--without", ARMS[arm])
    result["others"] = {r["evaluator"]: r for r in benchmark.run("agreement", name, "--split", "test")}
    result["over"] = {
        other: benchmark.run("evaluators", "compare", "judge", other, result["evaluator"], "--criterion", name)["test"]
        for other in ("1", "baseline", "gpt-4")
        if other == "1" or other in result["others"]
    }
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=os.environ.get("ASSIZE_TEST_MODEL"))
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=["nq301", "begin", "consistency"])
    parser.add_argument("--arms", nargs="+", choices=ARMS, default=list(ARMS))
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--test-items", type=int, help="at most this many (default the whole test split)")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    print_row("Task", "Draw", "Arm", "n", "Unaligned", "No model", "Kappa", "Over unaligned", "Over no model", "Over GPT-4", "Steps")
    for seed in range(options.draws):
        for key in options.tasks:
            task, benchmark = TASKS[key], Benchmark(options.folder / f"{key}.assize")
            for arm in options.arms:
                r = once(options.folder / f"{key} {arm} {seed}.result.json", partial(measure, benchmark, task, seed, arm, options))
                steps = "; ".join(f"{s['name']} {s['gain']:+.2f}{'' if s['kept'] else ' (dropped)'}" for s in r["report"]["steps"] if "gain" in s)
                gains = (gain(r["over"].get(other)) for other in ("1", "baseline", "gpt-4"))
                print_row(task, seed + 1, arm, r["n"], r["over"]["1"]["kappa_a"], r["others"]["baseline"]["kappa"], r["kappa"], *gains, steps)


if __name__ == "__main__":
    main()
