"""Judges, code evaluators and starting up, beside promptfoo."""

import json
import os
import random
import sqlite3
import subprocess
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from protocol import ASSIZE, ROOT, TASKS, Benchmark, Json, Task
from speed_inputs import Writer
from speed_measure import assize, cost, fresh, line, middle, peer_program

GRADE = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "pass": {"type": "boolean"}, "score": {"type": "number"}},
    "required": ["reason", "pass", "score"],
}
# The same check as each tool takes it: the file's ending, Assize's function, promptfoo's, and the target.
CODE = {
    "JavaScript": ("js", "function evaluate({ output }) { return /\\b[A-Z]\\w+, /.test(output); }", "module.exports = (output) => /\\b[A-Z]\\w+, /.test(output);", 30),
    "Python": (
        "py",
        "import re\ndef evaluate(output):\n    return bool(re.search(r'\\b[A-Z]\\w+, ', output))",
        "import re\ndef get_assert(output, context):\n    return bool(re.search(r'\\b[A-Z]\\w+, ', output))",
        100,
    ),
}


def promptfoo(*args: str | Path) -> Json:
    # It ends with 100 where any output fails its check.
    return cost([peer_program("env/bin/node"), peer_program("node_modules/.bin/promptfoo"), *args], ok=(0, 100))


def evaluate(folder: Path, items: list[Json], asserts: list[Json], model: str = "", *, keep: bool = False) -> Json:
    """Has promptfoo check the items' outputs, with its defaults but for structured output."""
    grader = {"id": f"ollama:chat:{model}", "config": {"format": GRADE, "temperature": 0, "think": False, "num_predict": 512}}
    config = {
        "prompts": ["{{output}}"],
        "providers": ["echo"],
        "defaultTest": {"assert": asserts} | ({"options": {"provider": grader}} if model else {}),
        "tests": [{"vars": item["inputs"] | {"output": item["output"], "reference": item.get("reference_output", "")}} for item in items],
    }
    (folder / "promptfoo.json").write_text(json.dumps(config), "utf-8")
    quiet = {f"PROMPTFOO_DISABLE_{part}": "1" for part in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")}
    settings = {"PROMPTFOO_CONFIG_DIR": str(folder / "promptfoo"), "PROMPTFOO_PYTHON": str(peer_program("env/bin/python")), "REQUEST_TIMEOUT_MS": "7200000"}
    with patch.dict(os.environ, quiet | settings | {"OLLAMA_BASE_URL": f"http://{os.environ.get('OLLAMA_HOST', '').removeprefix('http://')}"}):
        spent = promptfoo("eval", "-c", folder / "promptfoo.json", "--no-cache", "--no-table", "--no-progress-bar", *(["-o", str(folder / "graded.json")] if keep else []))
    if keep:
        graded = sorted(json.loads((folder / "graded.json").read_text("utf-8"))["results"]["results"], key=lambda result: result["testIdx"])
        spent["grades"] = [result["gradingResult"]["componentResults"] for result in graded]
    return spent


def rubric(item: Json, question: str) -> Json:
    shown = [*item["inputs"], *(["reference"] if "reference_output" in item else [])]
    return {"type": "llm-rubric", "value": "".join(f"{name.title()}:\n{{{{{name}}}}}\n\n" for name in shown) + question}


def load(file: Path, items: list[Json], criteria: list[Json], *evaluator: str) -> Path:
    file.with_suffix(".jsonl").write_text("\n".join(map(json.dumps, items)), "utf-8")
    file.with_suffix(".json").write_text(json.dumps(criteria), "utf-8")
    assize(fresh(file), "import", file.with_suffix(".jsonl"), "--criteria", file.with_suffix(".json"))
    for criterion in criteria:
        assize(file, "evaluators", "add", "ours", "--criterion", criterion["name"], *evaluator)
    return file


def run(file: Path, scores: int) -> Json:
    spent = assize(file, "run")
    assert json.loads(spent["said"])["total"] == scores, spent["said"]
    return spent


def made_up(options: Namespace, count: int) -> tuple[list[Json], list[Json]]:
    items = [{"inputs": {"question": row["question"]}, "output": row["output"]} for row in Writer(options.seed).rows(count)]
    return items, [{"name": "correct", "type": "yes_no", "question": "Is the answer correct?"}]


@contextmanager
def scripted_ollama(*flags: str) -> Iterator[None]:
    with subprocess.Popen([ROOT / "build/tools/scripted-ollama", "--models", "instant", *flags], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            with patch.dict(os.environ, OLLAMA_HOST=server.stdout.readline().strip()):
                yield
        finally:
            server.kill()


def overhead(folder: Path, options: Namespace) -> list[Json]:
    count = options.items // 10
    items, criteria = made_up(options, count)
    with scripted_ollama():
        ours = middle(3, lambda: run(load(folder / "overhead.assize", items, criteria, "--model", "instant"), count))
        asked = [rubric(items[0], criteria[0]["question"])]
        assert evaluate(folder, items[:1], asked, "instant", keep=True)["grades"][0][0]["pass"]
        peer = evaluate(folder, items, asked, "instant")
    return [
        line(f"Judge {count:,} items on an instant model", count / ours["cpu"], count / peer["cpu"], "a CPU second", 10, more_is_better=True),
        line("Its memory", ours["mb"], peer["mb"], "MB", 4),
    ]


def code(folder: Path, options: Namespace) -> list[Json]:
    count, lines = options.items // 10, []
    items, criteria = made_up(options, count)
    for language, (ending, ours_source, peer_source, target) in CODE.items():
        ours_file, peer_file = folder / f"ours.{ending}", folder / f"peer.{ending}"
        ours_file.write_text(ours_source, "utf-8")
        peer_file.write_text(peer_source, "utf-8")
        ours = middle(3, lambda code=ours_file: run(load(folder / "code.assize", items, criteria, "--code", str(code)), count))  # type: ignore[misc]
        # It starts Python anew for each item, so a twentieth of them show its pace.
        some = items[: count // 20] if language == "Python" else items
        peer = evaluate(folder, some, [{"type": language.lower(), "value": f"file://{peer_file}"}])
        lines.append(line(f"{language} evaluator", count / ours["seconds"], len(some) / peer["seconds"], "a second", target, more_is_better=True))
    return lines


def start(_folder: Path, _options: Namespace) -> list[Json]:
    ours, peer = middle(21, lambda: cost([ASSIZE, "--help"])), middle(5, lambda: promptfoo("--help"))
    return [line("Command-line start", 1000 * ours["seconds"], 1000 * peer["seconds"], "ms", 20)]


def on_real_model(folder: Path, task: Task, names: list[str], count: int, seed: int) -> tuple[Json, Json, list[Json], Path]:
    """Each tool first judges one other item, so that neither waits for the model to load."""
    with (task.folder() / "items.jsonl").open(encoding="utf-8") as lines:
        first, *items = random.Random(seed).sample([json.loads(text) | {"scores": []} for text in lines], count + 1)
    criteria = [Task(task.data, name).definition() for name in names]
    model, file = os.environ["ASSIZE_TEST_MODEL"], folder / f"{task.data}.assize"
    run(load(file, [first | {"labels": []}], criteria[:1], "--model", model), 1)
    ours = run(load(file, items, criteria, "--model", model), count * len(names))
    with closing(sqlite3.connect(file)) as db:
        (ours["busy"],) = db.execute("SELECT sum(reply ->> 'seconds') FROM model_calls").fetchone()
    asked = [rubric(first, criterion["question"]) for criterion in criteria]
    evaluate(folder, [first], asked[:1], model)
    return ours, evaluate(folder, items, asked, model, keep=True), items, file


def pace(work: str, count: int, ours: Json, peer: Json, target: float) -> list[Json]:
    return [
        line(work, 60 * count / ours["seconds"], 60 * count / peer["seconds"], "a minute", target, more_is_better=True),
        line("Share of that run with the model busy", 100 * ours["busy"] / ours["seconds"], 100, "%", 0.97, more_is_better=True),
    ]


def one_criterion(folder: Path, options: Namespace) -> list[Json]:
    ours, peer, items, file = on_real_model(folder, TASKS["nq301"], ["correct"], options.judged, options.seed)
    graded = [item | {"scores": [{"criterion": "correct", "evaluator": "peer", "value": grades[0]["pass"]}]} for item, grades in zip(items, peer["grades"], strict=True)]
    file.with_suffix(".jsonl").write_text("\n".join(map(json.dumps, graded)), "utf-8")
    assize(file, "import", file.with_suffix(".jsonl"))
    kappas = {r["evaluator"]: r for r in Benchmark(file).run("agreement")}
    shown = {side: "{kappa:.2f} ({low:.2f} to {high:.2f})".format(**kappas[side]) for side in ("ours", "peer")}
    return [*pace(f"Judge {len(items)} items of nq301, one criterion", len(items), ours, peer, 3), {"work": "Its kappa", "unit": ""} | shown]


def four_criteria(folder: Path, options: Namespace) -> list[Json]:
    names = ["consistency", "relevance", "coherence", "fluency"]
    ours, peer, items, _ = on_real_model(folder, TASKS["consistency"], names, max(options.judged // 10, 1), options.seed)
    return pace(f"Judge {len(items)} items of dialsummeval, four criteria", len(items), ours, peer, 6)
