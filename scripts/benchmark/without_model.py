"""Measures alignment with no model: on six tasks, on unseen systems, over GPT-4's scores, and on shuffled labels."""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from protocol import TASKS, Benchmark, Json, Task, draw, hold_out, print_row

Deal = Callable[[list[Json], int], tuple[list[Json], list[Json]]]


def by_case(items: list[Json], seed: int) -> tuple[list[Json], list[Json]]:
    rest, test = hold_out(items, seed)
    return draw(rest, seed), test


def by_system(items: list[Json], seed: int) -> tuple[list[Json], list[Json]]:
    """Labels come from half of the systems, and the test split from the other half."""
    systems = sorted({item["metadata"]["system"] for item in items})
    seen = random.Random(f"systems {seed}").sample(systems, len(systems) // 2)
    rest, test = hold_out(items, seed)
    taught = draw([item for item in rest if item["metadata"]["system"] in seen], seed)
    return taught, [item for item in test if item["metadata"]["system"] not in seen]


def shuffled(items: list[Json], seed: int) -> tuple[list[Json], list[Json]]:
    donors = random.Random(f"shuffle {seed}").sample(items, len(items))
    return by_case([item | {"labels": donor["labels"]} for item, donor in zip(items, donors, strict=True)], seed)


def aligned(task: Task, deal: Deal, seeds: int, *, scores: bool = False) -> list[Json]:
    items, results = task.items(), []
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as folder:
            benchmark = Benchmark(Path(folder) / "b.assize")
            benchmark.load(task, task.criterion, *deal(items, seed), scores=scores)
            start = time.monotonic()
            result = benchmark.run("align", task.criterion, "--no-model")
            result["seconds"] = time.monotonic() - start
            result["all"] = benchmark.run("agreement", "--split", "test")
            results.append(result)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = parser.parse_args().seeds

    print_row("Task", "Kappa", "On unseen systems", "Slowest, s")
    kappas = []
    for name, task in TASKS.items():
        results = aligned(task, by_case, seeds)
        kappas.append(mean(r["kappa"] for r in results))
        has_systems = name in ("begin", "consistency", "relevance")
        unseen = mean(r["kappa"] for r in aligned(task, by_system, seeds)) if has_systems else ""
        print_row(task, kappas[-1], unseen, max(r["seconds"] for r in results))
    print_row("mean", mean(kappas), "", "")

    results = aligned(TASKS["nq301"], by_case, seeds, scores=True)
    before = mean(r["kappa"] for result in results for r in result["all"] if r["evaluator"] == "gpt-4")
    replaced = sum(r["evaluator"] != "gpt-4" for r in results)
    print(f"\nFrom gpt-4 on nq301: {before:.3f} before, {mean(r['kappa'] for r in results):.3f} after; replaced in {replaced} of {seeds}.")

    results = [r for task in TASKS.values() for r in aligned(task, shuffled, seeds)]
    covered = sum(r["kappa"] is None or r["low"] <= 0 <= r["high"] for r in results)
    trusted = sum(r["trust"]["status"] == "trusted" for result in results for r in result["all"])
    print(f"With shuffled labels: {covered} of {len(results)} intervals cover 0, and {trusted} evaluators are trusted.")


if __name__ == "__main__":
    main()
