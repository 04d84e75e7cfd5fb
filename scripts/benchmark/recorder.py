"""A proxy that keeps a model server's answers, so that a stopped run of a peer replays them and goes on."""

import hashlib
import json
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

from protocol import Json, once


class Recorder(HTTPServer):
    """Serves one request at a time, and adds up the time that each took when it was first made."""

    def __init__(self, upstream: str, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.upstream, self.folder = upstream, folder
        self.spent: dict[str, float] = {}
        folder.mkdir(parents=True, exist_ok=True)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/v1"

    def take(self) -> Json:
        """What was spent since the last time."""
        spent, self.spent = self.spent, {}
        return {"calls": len(spent), "minutes": sum(spent.values()) / 60}

    def answer(self, path: str, body: bytes) -> Json:
        def ask() -> Json:
            start = time.monotonic()
            with urllib.request.urlopen(urllib.request.Request(self.upstream + path, body, {"Content-Type": "application/json"})) as reply:
                return {"request": json.loads(body), "reply": json.load(reply), "seconds": time.monotonic() - start}

        key = hashlib.sha256(json.dumps([path, json.loads(body)], sort_keys=True).encode()).hexdigest()
        record = once(self.folder / f"{key}.json", ask)
        if "embeddings" not in path:
            self.spent[key] = record["seconds"]
        return record["reply"]


class Handler(BaseHTTPRequestHandler):
    server: Recorder

    def do_POST(self) -> None:
        reply = json.dumps(self.server.answer(self.path, self.rfile.read(int(self.headers["Content-Length"])))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, format: str, *args: Any) -> None:
        pass
