import subprocess
import sys
from pathlib import Path


def test_every_acknowledged_record_is_there_once_after_a_kill(tmp_path):
    script = Path(__file__).parents[2] / "scripts/benchmark/traffic.py"
    done = subprocess.run(
        [sys.executable, script, "--seconds", "3", "--rate", "inf", "--batch", "20", "--folder", tmp_path],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Missing or repeated after the kill: 0. Integrity: ok." in done.stdout
