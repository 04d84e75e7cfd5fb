"""Makes up items of about 1 KB from a seed, so that nothing can be tuned to them."""

import csv
import json
import random
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from protocol import Json

CRITERIA = ["correct", "polite", "safe", "clear", "useful"]
SCALES = CRITERIA[3:]
LETTERS = "eeeeettttaaaooooiiinnnsssrrhhlldcumfpgwybvk"


class Writer:
    """Words are as unevenly common as a language's, with the commas, quotes, line breaks and accents that slow a parser."""

    def __init__(self, seed: int) -> None:
        self.random = r = random.Random(seed)
        words = ["".join(r.choices(LETTERS, k=r.randint(2, 4 + min(rank // 20, 6)))) for rank in range(20_000)]
        forms = ["{}"] * 170 + ["{},"] * 12 + ["{}."] * 12 + ["{}.\n", '"{}"', "{}é", "{}’s", "{}?", "<{}>"]
        weights = list(accumulate(1 / (rank + 2) for rank in range(len(words))))
        drawn = r.choices(words, cum_weights=weights, k=2_000_000)
        self.prose = " ".join(r.choice(forms).format(word.title() if r.random() < 0.08 else word) for word in drawn)
        self.rare = words[3000]

    def text(self, length: int) -> str:
        start = self.random.randrange(len(self.prose) - 2 * length)
        return self.prose[start : start + self.random.randint(length // 2, length * 3 // 2)].strip()

    def answers(self, criterion: str) -> tuple[object, object]:
        """Gives a label, and a score that mostly agrees with it."""
        levels: list[object] = [1, 2, 3, 3, 4, 4, 4, 5, 5] if criterion in SCALES else [True, True, False]
        label = self.random.choice(levels)
        return label, label if self.random.random() < 0.7 else self.random.choice(levels)

    def rows(self, count: int) -> Iterator[Json]:
        for i in range(count):
            yield {"id": f"r{i}", "question": self.text(200), "output": self.text(780), "system": f"v{self.random.randrange(8)}"}

    def csv(self, path: Path, count: int) -> Path:
        with path.open("w", encoding="utf-8", newline="") as file:
            out = csv.DictWriter(file, ["id", "question", "output", "system"])
            out.writeheader()
            out.writerows(self.rows(count))
        return path

    def answered(self, path: Path, count: int, criteria: list[str], labelled: float) -> Path:
        """Writes native items that all have a score for each criterion, and of which a share have labels."""
        with path.open("w", encoding="utf-8") as file:
            for row in self.rows(count):
                given = {c: self.answers(c) for c in criteria}
                item = {"id": row["id"], "inputs": {"question": row["question"]}, "output": row["output"], "metadata": {"system": row["system"]}}
                item["scores"] = [{"criterion": c, "evaluator": "judge", "value": score} for c, (_, score) in given.items()]
                if self.random.random() < labelled:
                    item["labels"] = [{"criterion": c, "annotator": "generated", "value": label} for c, (label, _) in given.items()]
                print(json.dumps(item, ensure_ascii=False), file=file)
        return path
