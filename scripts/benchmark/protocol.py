"""How published, human-labelled data is dealt into labels to learn from and a test split."""

import json
import os
import random
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LABELS = 100
ROOT = Path(__file__).resolve().parents[2]
ASSIZE = os.environ.get("ASSIZE", str(ROOT / "build/bin/assize"))


@dataclass(frozen=True)
class Task:
    data: str
    criterion: str

    def __str__(self) -> str:
        return f"{self.data} {self.criterion}"

    def folder(self) -> Path:
        return Path(os.environ["ASSIZE_TEST_DATA"]) / self.data

    def definition(self) -> Json:
        criteria = json.loads((self.folder() / "criteria.json").read_text("utf-8"))
        return next(c for c in criteria if c["name"] == self.criterion)

    def items(self) -> list[Json]:
        with (self.folder() / "items.jsonl").open(encoding="utf-8") as lines:
            items = [json.loads(line) for line in lines]
        for item in items:
            for part in ("labels", "scores"):
                item[part] = [a for a in item.get(part, []) if a["criterion"] == self.criterion]
        return [item for item in items if item["labels"]]


TASKS = {
    "nq301": Task("nq301", "correct"),
    "begin": Task("begin", "grounded"),
    "consistency": Task("dialsummeval", "consistency"),
    "relevance": Task("dialsummeval", "relevance"),
    "coherence": Task("dialsummeval", "coherence"),
    "topicalchat": Task("topicalchat", "overall"),
}


def hold_out(items: list[Json], seed: int, most: int | None = None) -> tuple[list[Json], list[Json]]:
    """Gives the items to draw labels from, and those of a third of the cases, up to `most`."""
    cases = sorted({item["case"] for item in items})
    random.Random(f"cases {seed}").shuffle(cases)
    held = {case: place for place, case in enumerate(cases[: len(cases) // 3])}
    test = sorted((item for item in items if item["case"] in held), key=lambda item: held[item["case"]])
    return [item for item in items if item["case"] not in held], test[:most]


def draw(items: list[Json], seed: int) -> list[Json]:
    return random.Random(f"labels {seed}").sample(items, LABELS)


class Benchmark:
    """A benchmark file, used through the command line alone."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def run(self, *args: str) -> Any:
        done = subprocess.run([ASSIZE, "-f", self.path, "--json", *args], capture_output=True, check=False)
        # Status 1 with a result means that some items ended in errors, which the result counts.
        if not done.stdout:
            raise RuntimeError(done.stderr.decode())
        return json.loads(done.stdout)

    def load(self, task: Task, name: str, taught: list[Json], test: list[Json], *, scores: bool = False) -> None:
        """Imports the task as a criterion of that name, without metadata."""
        lines = []
        for split, items in (("train", taught), ("test", test)):
            for item in items:
                line = {key: value for key, value in item.items() if key != "metadata"} | {"split": split}
                line["labels"] = [a | {"criterion": name} for a in item["labels"]]
                line["scores"] = [a | {"criterion": name} for a in item["scores"] if scores]
                lines.append(json.dumps(line))
        items_file, criteria_file = self.path.with_suffix(".jsonl"), self.path.with_suffix(".json")
        items_file.write_text("\n".join(lines), "utf-8")
        criteria_file.write_text(json.dumps([task.definition() | {"name": name}]), "utf-8")
        self.run("import", str(items_file), "--criteria", str(criteria_file))


def once(path: Path, work: Callable[[], Json]) -> Json:
    """Keeps a finished piece's result, so that a stopped benchmark resumes after it."""
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(work(), indent=1), "utf-8")
        partial.replace(path)
    return json.loads(path.read_text("utf-8"))


def gain(change: Json | None) -> str:
    if not change or change["difference"] is None:
        return ""
    return f"{change['difference']:+.2f} ({change['low']:+.2f} to {change['high']:+.2f})"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)
