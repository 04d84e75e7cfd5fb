"""What a user of pandas would write for an import, an export and a kappa."""

import sqlite3
import sys

import pandas as pd


def load(source: str, database: str) -> None:
    with sqlite3.connect(database) as db:
        print(pd.read_csv(source).to_sql("items", db, index=False))


def export(database: str, workbook: str) -> None:
    pd.read_sql("SELECT * FROM items", sqlite3.connect(database)).to_excel(workbook, index=False, engine="xlsxwriter")


def kappa(database: str) -> None:
    from scipy.stats import bootstrap
    from sklearn.metrics import cohen_kappa_score

    table = pd.read_sql("SELECT label, score FROM items", sqlite3.connect(database))
    # Its default interval, BCa, would leave out each of the items in turn.
    drawn = bootstrap((table.label, table.score), cohen_kappa_score, paired=True, vectorized=False, n_resamples=1000, batch=10, method="percentile")
    print(cohen_kappa_score(table.label, table.score), *drawn.confidence_interval)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
