"""A running Assize, and a stand-in for one that misbehaves."""

import json
import os
import re
import subprocess
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest

BINARY = Path(__file__).parents[2] / "build/bin/assize"
CASES = [
    {"inputs": {"question": "one"}, "reference_output": "SECRET", "metadata": {"topic": "counting"}},
    {"inputs": {"question": "two"}, "history": [{"role": "user", "content": "Hi"}], "reference_output": "SECRET"},
]


class Running:
    """`assize serve`, with the dataset "cases" and a key."""

    url: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.env = {**os.environ, "ASSIZE_HOME": str(folder / "home"), "ASSIZE_FILE": str(folder / "test.assize")}
        self.add_dataset("cases", CASES)
        self.key: str = self.run("keys", "add", "tests")["key"]

    def run(self, *args: str | Path) -> Any:
        done = subprocess.run([BINARY, "--json", *args], env=self.env, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    def add_dataset(self, name: str, items: list[Any]) -> None:
        path = self.folder / f"{name}.jsonl"
        path.write_text("\n".join(map(json.dumps, items)))
        self.run("import", path, "--dataset", name)

    def items(self, dataset: str = "Live traffic") -> list[dict[str, Any]]:
        """Exports a dataset, with each item's scores by name."""
        path = self.folder / "export.jsonl"
        self.run("export", path, "--dataset", dataset)
        items = [json.loads(line) for line in path.read_bytes().splitlines()]
        return [{**item, "scores": {s["criterion"]: s["value"] for s in item.get("scores", [])}} for item in items]


@pytest.fixture
def assize(tmp_path: Path) -> Iterator[Running]:
    running = Running(tmp_path)
    command = [str(BINARY), "serve", "--no-open"]
    with subprocess.Popen(command, env=running.env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r"http://[\d.:]+", server.stdout.readline())
            assert address, "assize serve printed no address"
            running.url = address[0]
            yield running
        finally:
            server.terminate()


class Scripted(ThreadingHTTPServer):
    """Gives its replies in turn, then 200. Besides a status with headers, one can be "hang" or "hang up"."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Replier)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies: list[str | tuple[int, dict[str, str]]] = []
        self.bodies: list[bytes] = []
        self.ended = threading.Event()


class Replier(BaseHTTPRequestHandler):
    server: Scripted

    def do_POST(self) -> None:
        self.server.bodies.append(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        reply = self.server.replies.pop(0) if self.server.replies else (200, {})
        if reply == "hang":
            self.server.ended.wait()
        if not isinstance(reply, str):
            self.send_response(reply[0])
            for name, value in reply[1].items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b'{"stored": 1}')

    do_GET = do_POST


@pytest.fixture
def scripted() -> Iterator[Scripted]:
    with Scripted() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()
