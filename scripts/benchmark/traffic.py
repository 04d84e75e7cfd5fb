"""Sends live traffic to `assize serve` while it times the screens' requests, kills the server in mid-stream, and counts what was kept."""

import argparse
import http.client
import json
import os
import random
import sqlite3
import subprocess
import tempfile
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import parse_qs, urlsplit

from protocol import ASSIZE, Benchmark, Json, print_row

CHECK = "function evaluate({ output }) { return output.length % 10 > 0; }"
SENDERS = 4


def post(address: str, path: str, token: str, body: Json) -> Any:
    with closing(http.client.HTTPConnection(address, timeout=120)) as connection:
        connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {token}", "Content-Type": "application/json"})
        reply = connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"{path}: {reply.status} {reply.read()!r}")
        return json.load(reply)


def records() -> Iterator[Json]:
    """Each is just over 1 KB of JSON, and four make a session."""
    while True:
        session = str(uuid.uuid4())
        for _ in range(4):
            text = os.urandom(400).hex(" ", 4)
            yield {
                "id": str(uuid.uuid4()),
                "session": session,
                "inputs": {"question": text[:200]},
                "output": text[200 : random.randrange(780, 800)],
                "model": "product",
                "latency_ms": round(random.lognormvariate(6, 0.5)),
                "input_tokens": random.randrange(500),
                "output_tokens": random.randrange(300),
                "scores": {"liked": random.random() < 0.9},
            }


def send(address: str, key: str, options: argparse.Namespace, acknowledged: list[str], waits: list[float]) -> None:
    source, due = records(), time.monotonic()
    while True:
        batch = [next(source) for _ in range(options.batch)]
        time.sleep(max(0, due - time.monotonic()))
        due, began = due + SENDERS * options.batch / options.rate, time.monotonic()
        try:
            post(address, "/v1/records", key, {"records": batch})
        except (OSError, http.client.HTTPException):
            return
        waits.append(time.monotonic() - began)
        acknowledged.extend(record["id"] for record in batch)


def look(address: str, token: str, requests: dict[str, Json], pause: float, waits: dict[str, list[float]]) -> None:
    while True:
        for route, body in requests.items():
            began = time.monotonic()
            try:
                post(address, f"/api/{route}", token, body)
            except (OSError, http.client.HTTPException):
                return
            waits[route].append(time.monotonic() - began)
        time.sleep(pause)


def measure(folder: Path, options: argparse.Namespace) -> None:
    os.environ["ASSIZE_HOME"] = str(folder)
    file, benchmark = folder / "live.assize", Benchmark(folder / "live.assize")
    (folder / "start.jsonl").write_text('{"inputs": {"question": "Hi"}, "output": "Hello"}', "utf-8")
    (folder / "check.js").write_text(CHECK, "utf-8")
    benchmark.run("import", str(folder / "start.jsonl"))
    benchmark.run("criteria", "add", "fine", "--type", "yes_no", "--question", "Is it fine?")
    benchmark.run("evaluators", "add", "check", "--criterion", "fine", "--code", str(folder / "check.js"))
    benchmark.run("live", "sample", "check", options.sample)
    benchmark.run("automations", "add", "failures", "--score", "check=no", "--to-dataset", "failures")
    key = benchmark.run("keys", "add", "benchmark")["key"]

    acknowledged: list[str] = []
    waits: dict[str, list[float]] = defaultdict(list)
    with subprocess.Popen([ASSIZE, "-f", file, "--json", "serve", "--no-open"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        url = urlsplit(json.loads(server.stdout.readline())["url"])
        address, token = url.netloc, parse_qs(url.query)["token"][0]
        label = {"item_id": 1, "criterion_id": 1, "value": True, "pick": "hand"}
        polled: dict[str, Json] = {"catalog": {}, "live/status": {}, "live/sessions": {"from": "2020-01-01T00:00:00Z", "most": 50}, "labels/save": label}
        threads = [threading.Thread(target=send, args=(address, key, options, acknowledged, waits["a batch of records"])) for _ in range(SENDERS)]
        # As often as the screens ask.
        threads.append(threading.Thread(target=look, args=(address, token, polled, 2, waits)))
        threads.append(threading.Thread(target=look, args=(address, token, {"live/graphs": {"span": "day"}, "overview": {}}, 3, waits)))
        for thread in threads:
            thread.start()
        time.sleep(options.seconds)
        # The senders are in step, so this lands among their requests.
        time.sleep(random.random() * median(waits["a batch of records"]))
        server.kill()
    for thread in threads:
        thread.join()

    with closing(sqlite3.connect(file)) as db:
        stored = dict(db.execute("SELECT source_id, count(*) FROM items JOIN item_texts USING (id) JOIN steps ON item_id = id GROUP BY 1"))
        (whole,) = db.execute("PRAGMA integrity_check").fetchone()
    sampler = benchmark.run("live")["samplers"][0]
    print_row("Request", "Count", "Median ms", "Slowest ms")
    for name, seconds in waits.items():
        print_row(name, len(seconds), round(1000 * median(seconds)), round(1000 * max(seconds)))
    faults = sum(stored.get(one) != 1 for one in acknowledged)
    print(f"{len(acknowledged)} records were acknowledged: {len(acknowledged) / options.seconds:.0f} a second. The file has {len(stored)}.")
    print(f"Missing or repeated after the kill: {faults}. Integrity: {whole}. Backlog: {sampler['waiting']} waiting, {sampler['dropped']} dropped.")
    if faults or whole != "ok" or not acknowledged:
        raise SystemExit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--rate", type=float, default=2000, help="records a second; inf for as many as it takes")
    parser.add_argument("--batch", type=int, default=100)
    parser.add_argument("--sample", default="0.1", help="the rate of a JavaScript evaluator")
    parser.add_argument("--folder", type=Path, help="where the benchmark file goes for the while, which should be a real disk")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        measure(Path(folder), options)


if __name__ == "__main__":
    main()
