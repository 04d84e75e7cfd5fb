"""Measures Assize beside its peers, and on a large benchmark. scripts/speed.sh readies all that it needs."""

import argparse
import os
import random
import tempfile
from pathlib import Path

import speed_judging
import speed_scale
import speed_tables
from protocol import Json, print_row

PARTS = {
    "one": speed_judging.one_criterion,
    "four": speed_judging.four_criteria,
    "overhead": speed_judging.overhead,
    "code": speed_judging.code,
    "start": speed_judging.start,
    "files": speed_tables.files,
    "kappa": speed_tables.kappa,
    "screens": speed_scale.screens,
}


def shown(figure: float | str, unit: str) -> str:
    if not isinstance(figure, str):
        figure = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    return f"{figure} {unit}".strip()


def show(line: Json) -> None:
    if "at_rest" in line:
        print_row(line["work"], line["at_rest"], line["running"])
        return
    verdict = (shown(line["ratio"], ""), f"{line['target']}{'' if line['ratio'] >= line['target'] else ', missed'}") if "ratio" in line else ("", "")
    print_row(line["work"], shown(line["ours"], line["unit"]), shown(line["peer"], line["unit"]), *verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the inputs (default a new one)")
    parser.add_argument("--items", type=int, default=100_000, help="judges and code get a tenth of them")
    parser.add_argument("--labelled", type=float, default=0.1, help="the share of the large benchmark's items that have labels")
    parser.add_argument("--judged", type=int, default=40, help="items for the real model; four criteria get a tenth of them")
    parser.add_argument("--folder", type=Path, help="keeps the files there, which should be a real disk")
    options = parser.parse_args()
    print(f"Seed {options.seed}, {os.cpu_count()} cores, model {os.environ.get('ASSIZE_TEST_MODEL')}")
    print_row("Work", "Assize", "Peer", "Times better", "Target")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.folder or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["ASSIZE_HOME"] = str(folder / "home")
        for part in options.parts:
            if part == "screens":
                print_row("Work: median (worst) ms", "At rest", "During a run")
            for line in PARTS[part](folder, options):
                show(line)


if __name__ == "__main__":
    main()
