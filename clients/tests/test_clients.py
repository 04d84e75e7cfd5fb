"""Both clients, installed from their folders, are held to the same behaviour."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from conftest import Running, Scripted

HERE = Path(__file__).parent


class App:
    def __init__(self, *command: str | Path) -> None:
        self.command = command
        self.log = ""

    def start(self, part: str, url: str, key: str = "key", **env: str) -> subprocess.Popen[str]:
        env = {**os.environ, "ASSIZE_URL": url, "ASSIZE_KEY": key, **env}
        pipe = subprocess.PIPE
        return subprocess.Popen([*self.command, part], env=env, stdout=pipe, stderr=pipe, text=True)

    def finish(self, process: subprocess.Popen[str]) -> Any:
        try:
            printed, self.log = process.communicate(timeout=90)
        finally:
            process.kill()
        assert process.returncode == 0, self.log
        return json.loads(printed)

    def play(self, part: str, url: str, key: str = "key", **env: str) -> Any:
        return self.finish(self.start(part, url, key, **env))


@pytest.fixture(scope="session", params=["python", "javascript"])
def app(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> App:
    if request.param == "python":
        return App(sys.executable, HERE / "app.py")
    folder = tmp_path_factory.mktemp("app")
    install = ["npm", "install", "--offline", "--no-audit", "--install-links", "--prefix", str(folder)]
    subprocess.run([*install, HERE.parent / "javascript"], check=True)
    return App("node", shutil.copy(HERE / "app.mjs", folder))


@pytest.fixture
def down() -> Iterator[str]:
    """An address that is ours, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_records_and_scores_arrive_as_they_were_at_the_call(app: App, assize: Running) -> None:
    result = app.play("conversation", assize.url, assize.key)
    step, trace, whole = assize.items()
    assert result == {"id": step["id"], "stored": True}
    assert (step["inputs"], step["output"], step["target"]) == ({"question": "Où?"}, "Ici.", {"prompt": "guide"})
    assert step["history"] == [{"role": "user", "content": "Hi"}]
    assert step["metadata"] == {
        "plan": "free",
        "session": "s",
        "time": "2025-01-02T03:04:05Z",
        "model": "m",
        "latency_ms": 12.5,
        "input_tokens": 3,
        "output_tokens": 4,
        "total_tokens": 7,
    }
    assert step["scores"] == {"short": True, "overlap": 0.5}
    assert (trace["target"], trace["metadata"]["error"]) == ({"agent": "travel"}, "TypeError: no map")
    assert (whole["id"], whole["scores"]) == ("s", {"solved": False})


def test_values_that_json_lacks_do_no_harm(app: App, assize: Running) -> None:
    assert app.play("odd_values", assize.url, assize.key), app.log
    (item,) = assize.items()
    assert [item["inputs"][name] for name in ("nan", "set", "bytes")] == [None, [1], "[3 bytes]"]
    assert (item["inputs"]["ring"], item["inputs"]["odd"].lower()) == ("[circular or too deep]", "[unreadable]")
    assert (item["output"], item["scores"]) == ('{"n":1}', {"fine": 1})


def test_a_bad_record_loses_no_others(app: App, assize: Running) -> None:
    assert app.play("bad_among_good", assize.url, assize.key) == {"stored": False, "dropped": 5}
    items = assize.items()
    assert [(item["id"], item["output"]) for item in items] == [(f"r{n}", "good") for n in range(1200)]
    assert items[0]["scores"] == {"kept": True}
    for cause in ("another record has the id", "cannot be -1", "model: expected string", "larger than 16 MB"):
        assert cause in app.log


def test_what_is_queued_is_sent_at_exit_and_past_any_proxy(app: App, assize: Running, down: str) -> None:
    record_id = app.play("no_flush", assize.url, assize.key, http_proxy=down, no_proxy="", NO_PROXY="")
    assert [item["id"] for item in assize.items()] == [record_id]


def test_an_overloaded_assize_gets_the_record_later(app: App, assize: Running) -> None:
    head = f"POST /v1/records HTTP/1.1\r\nHost: {urlsplit(assize.url).netloc}\r\nAuthorization: Bearer {assize.key}\r\n"
    with ExitStack() as uploads:
        for _ in range(4):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", urlsplit(assize.url).port)))
            upload.sendall(f"{head}Content-Length: {(16 << 20) - 1}\r\nExpect: 100-continue\r\n\r\n".encode())
            assert b"100 Continue" in upload.recv(100)
        process = app.start("one", assize.url, assize.key)
        assert process.stderr and "answered 429" in process.stderr.readline()
    assert app.finish(process) == {"stored": True, "dropped": 0}
    assert [item["output"] for item in assize.items()] == ["one"]


def test_a_batch_is_sent_again_unchanged_after_a_passing_failure(app: App, scripted: Scripted) -> None:
    scripted.replies = ["hang", "hang up", (503, {})]
    assert app.play("impatient", scripted.url)
    assert len(scripted.bodies) >= 4
    assert len(set(scripted.bodies)) == 1
    assert "time" in json.loads(scripted.bodies[0])["records"][0]


@pytest.mark.parametrize("reply", ["hang", (429, {"Retry-After": "60"})])
def test_a_process_ends_without_waiting_for_assize(app: App, scripted: Scripted, reply: Any) -> None:
    scripted.replies = [reply]
    app.play("no_flush", scripted.url)
    assert "Dropped 1 " in app.log
    assert len(scripted.bodies) <= 1


def test_the_queue_is_bounded_while_assize_is_down(app: App, down: str) -> None:
    assert app.play("overflow", down) == {"full": 3, "stored": False, "dropped": 6}
    assert app.log.count("The queue is full") == 1


def test_the_key_follows_no_redirect(app: App, scripted: Scripted) -> None:
    scripted.replies = [(302, {"Location": scripted.url + "/elsewhere"})]
    assert app.play("one", scripted.url) == {"stored": False, "dropped": 1}
    assert len(scripted.bodies) == 1


def test_a_wrong_setting_is_logged_and_not_raised(app: App, assize: Running) -> None:
    for url, key, cause in [("", "", "ASSIZE_URL"), (assize.url, "", "ASSIZE_KEY"), (assize.url, "old", "not a key")]:
        assert app.play("one", url, key) == {"stored": False, "dropped": 1}
        assert cause in app.log


def test_a_function_answers_a_test_run(app: App, assize: Running) -> None:
    assert app.play("test_run", assize.url, assize.key) == {"errors": ["TypeError: no idea"], "stored": True}
    (item,) = assize.items("new")
    assert (item["output"], item["target"]) == ("ONE", {"agent": "shouter"})
    assert item["scores"] == {"loud": True, "later": 2}
    assert "counting" in item["metadata"]["saw"]
    assert "SECRET" not in item["metadata"]["saw"]

    again = app.play("test_run", assize.url, assize.key)
    assert again["status"] == 409
    assert "Choose another name" in again["message"]


def test_a_forked_python_process_sends_its_own_records(assize: Running) -> None:
    assert App(sys.executable, HERE / "app.py").play("forks", assize.url, assize.key)
    assert sorted(item["output"] for item in assize.items()) == ["child", "parent", "worker"]
