"""Times whole commands, and puts two of them side by side."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from protocol import ASSIZE, Json

Words = Sequence[str | Path]


def cost(command: Words, ok: tuple[int, ...] = (0,)) -> Json:
    """Processor time includes the workers'. Memory is the peak of the largest process."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err, tempfile.NamedTemporaryFile("r") as usage:
        began = time.perf_counter()
        # A child of this process would inherit its peak of memory.
        status = subprocess.run(["time", "-q", "-f", "%U %S %M", "-o", usage.name, *command], stdout=out, stderr=err, check=False).returncode
        seconds = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        if status not in ok:
            raise RuntimeError(f"{command} ended with {status}: {(out.read() + err.read()).decode()[-2000:]}")
        user, system, kilobytes = map(float, usage.read().split())
        return {"seconds": seconds, "cpu": user + system, "mb": kilobytes / 1024, "said": out.read(4096).decode(errors="replace")}


def assize(file: Path, *args: str | Path) -> Json:
    return cost([ASSIZE, "-f", file, "--json", *args])


def middle(times: int, measure: Callable[[], Json]) -> Json:
    """Gives the run that took the median time."""
    return sorted((measure() for _ in range(times)), key=lambda run: run["seconds"])[times // 2]


def fresh(file: Path) -> Path:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)
    return file


def line(work: str, ours: float, peer: float, unit: str, target: float, *, more_is_better: bool = False) -> Json:
    return {"work": work, "ours": ours, "peer": peer, "unit": unit, "ratio": ours / peer if more_is_better else peer / ours, "target": target}


def peer_program(path: str) -> Path:
    return Path(os.environ["ASSIZE_PEERS"]) / path
