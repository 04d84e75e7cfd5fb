"""Times the app's requests, and its screens in a browser, on a large benchmark: at rest, and while a judge runs."""

import json
import os
import subprocess
import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import parse_qs, urlsplit

from protocol import ASSIZE, ROOT, Json
from speed_inputs import CRITERIA, Writer
from speed_judging import scripted_ollama
from speed_measure import assize, fresh
from traffic import post

Call = Callable[[str, Json], Any]
TRIES = 5


def requests(writer: Writer, catalog: Json) -> dict[str, tuple[str, Callable[[], Json]]]:
    """Each search is for other words, so that none can be answered from memory."""
    criterion, version = catalog["criteria"][0]["id"], catalog["evaluators"][0]["in_use"]["id"]

    def chosen(*conditions: Json, order: Json | None = None) -> Json:
        return {"filter": {"all": conditions}, "order": [order] if order else []}

    def some_item() -> int:
        return writer.random.randint(1, catalog["inventory"]["items"] - 100)

    return {
        "Catalog": ("catalog", dict),
        "Save a label": ("labels/save", lambda: {"item_id": some_item(), "criterion_id": criterion, "value": True, "pick": "random"}),
        "Label queue": ("labels/queue", lambda: {"criteria": [criterion], "filter": {}}),
        "Table": ("items/select", chosen),
        "A page of rows": ("items/rows", lambda: {"ids": list(range(first := some_item(), first + 100)), "versions": [e["in_use"]["id"] for e in catalog["evaluators"]]}),
        "Filter by score": ("items/select", lambda: chosen({"field": "score", "version": version, "op": "is", "value": False})),
        "Filter by metadata": ("items/select", lambda: chosen({"field": "metadata", "name": "system", "op": "is", "value": f"v{writer.random.randrange(8)}"})),
        "Sort by score": ("items/select", lambda: chosen(order={"field": "score", "version": version})),
        "Sort by output": ("items/select", lambda: chosen(order={"field": "output"})),
        "Disagreements": ("items/select", lambda: chosen({"field": "distance", "version": version, "op": "at_least", "value": 1}, order={"field": "distance", "version": version, "descending": True})),
        "Search": ("items/select", lambda: chosen({"field": "anything", "op": "contains", "value": max(writer.text(80).split(), key=len)})),
        "Agreement": ("agreement", lambda: {"version_id": version}),
        "Agreement on a split": ("agreement", lambda: {"version_id": version, "split": "test"}),
        "Overview": ("overview", dict),
        "Slices by criteria": ("slices/board", dict),
        "Weak spots": ("slices/weak", dict),
    }


def timings(call: Call, wanted: dict[str, tuple[str, Callable[[], Json]]]) -> dict[str, list[float]]:
    """A label is saved before each request, as when someone is at work."""
    taken: dict[str, list[float]] = {name: [] for name in wanted}
    save, label = wanted["Save a label"]
    for _ in range(TRIES):
        for name, (route, body) in wanted.items():
            call(save, label())
            asked, began = body(), time.perf_counter()
            call(route, asked)
            taken[name].append(1000 * (time.perf_counter() - began))
    return taken


def in_browser(url: str, sought: str) -> dict[str, list[float]]:
    return json.loads(subprocess.run(["node", ROOT / "frontend/e2e/speed.js", url, sought], stdout=subprocess.PIPE, check=True).stdout)


def usage(pid: int) -> tuple[float, float]:
    """Gives a process's processor seconds so far, and its peak of memory in MB."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    peak = Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) / 1024


def build(folder: Path, writer: Writer, options: Namespace) -> tuple[Path, Json]:
    source = writer.answered(folder / "large.jsonl", options.items, CRITERIA, options.labelled)
    file = fresh(folder / "large.assize")
    imported = assize(file, "import", source)
    source.unlink()
    assize(file, "slices", "add", "first system", "--metadata", "system=v0")
    assize(file, "slices", "add", "long", "--in", "output", "--longer-than", "1000")
    assize(file, "slices", "add", "mentions", "--in", "output", "--contains", writer.rare)
    return file, imported


def screens(folder: Path, options: Namespace) -> list[Json]:
    writer = Writer(options.seed)
    file, imported = build(folder, writer, options)
    began = time.perf_counter()
    # Twenty answers a second is a quick model, and it costs the app as much as a real one would.
    with scripted_ollama("--delay", "100ms"), subprocess.Popen([ASSIZE, "-f", file, "--json", "serve", "--no-open"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            address = json.loads(server.stdout.readline())["url"]
            url = urlsplit(address)
            ask = partial(post, url.netloc, token=parse_qs(url.query)["token"][0])

            def call(route: str, body: Json) -> Any:
                return ask(f"/api/{route}", body=body)

            catalog = call("catalog", {})
            once = {"From launch to the catalog (ms)": 1000 * (time.perf_counter() - began)}
            call("overview", {})
            once["From launch to the overview (ms)"] = 1000 * (time.perf_counter() - began)
            wanted = requests(writer, catalog)
            at_rest = timings(call, wanted) | in_browser(address, writer.rare)
            time.sleep(5)
            before, _ = usage(server.pid)
            for _ in range(10):
                call("state", {})
                time.sleep(2)
            once["Idle, with the page polling (% of a core)"] = 5 * (usage(server.pid)[0] - before)
            judge = call("evaluators/add", {"criterion_id": catalog["criteria"][0]["id"], "model": "instant"})
            call("runs/start", {"version_id": judge["in_use"]["id"]})
            while not call("state", {})["benchmark"]["jobs"][-1]["progress"]["scored"]:
                time.sleep(0.2)
            running = timings(call, wanted) | in_browser(address, writer.rare)
            once |= {"Peak memory (MB)": usage(server.pid)[1], "Import (s)": imported["seconds"], "Import's memory (MB)": imported["mb"], "File (MB)": file.stat().st_size / 2**20}
        finally:
            server.terminate()

    def spread(taken: list[float]) -> str:
        return f"{median(taken):,.0f} ({max(taken):,.0f})"

    return [{"work": name, "at_rest": spread(taken), "running": spread(running[name])} for name, taken in at_rest.items()] + [
        {"work": name, "at_rest": f"{figure:,.1f}", "running": ""} for name, figure in once.items()
    ]
