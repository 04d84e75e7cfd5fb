"""Importing, exporting and kappa, beside pandas."""

import json
import sqlite3
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from protocol import Json
from speed_inputs import Writer
from speed_measure import assize, cost, fresh, line, middle, peer_program


def pandas(*args: str | Path) -> Json:
    return cost([peer_program("env/bin/python"), Path(__file__).parent / "speed_peers/tables.py", *args])


def files(folder: Path, options: Namespace) -> list[Json]:
    source = Writer(options.seed).csv(folder / "rows.csv", options.items)
    file, database = folder / "rows.assize", folder / "rows.sqlite"
    ours = middle(3, lambda: assize(fresh(file), "import", source))
    peer = middle(3, lambda: pandas("load", source, fresh(database)))
    assert json.loads(ours["said"])["items"] == int(peer["said"]) == options.items
    ours_out = middle(3, lambda: assize(file, "export", folder / "ours.xlsx"))
    peer_out = pandas("export", database, folder / "peer.xlsx")
    return [
        line(f"Import {options.items:,} rows of CSV", ours["seconds"], peer["seconds"], "s", 1),
        line("Its memory", ours["mb"], peer["mb"], "MB", 2),
        line("Export them to xlsx", ours_out["seconds"], peer_out["seconds"], "s", 2),
        line("Its memory", ours_out["mb"], peer_out["mb"], "MB", 2),
    ]


def kappa(folder: Path, options: Namespace) -> list[Json]:
    source = Writer(options.seed).answered(folder / "labelled.jsonl", options.items, ["correct"], 1)
    file, database = fresh(folder / "labelled.assize"), fresh(folder / "labelled.sqlite")
    assize(file, "import", source)
    with closing(sqlite3.connect(database)) as db, db, source.open(encoding="utf-8") as lines:
        db.execute("CREATE TABLE items (label, score)")
        db.executemany("INSERT INTO items VALUES (?, ?)", ((item["labels"][0]["value"], item["scores"][0]["value"]) for item in map(json.loads, lines)))
    ours, peer = middle(3, lambda: assize(file, "agreement")), pandas("kappa", database)
    result = json.loads(ours["said"])[0]
    theirs = [float(figure) for figure in peer["said"].split()]
    assert abs(result["kappa"] - theirs[0]) < 1e-9, (result, theirs)
    return [line(f"Kappa and its interval, {options.items:,} items", ours["seconds"], peer["seconds"], "s", 10)]
