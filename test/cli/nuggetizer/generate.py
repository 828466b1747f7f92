"""Draws seeded assignments in nuggetizer's layout, and prints them with nuggetizer's figures.

python3 generate.py > cases.json
"""

import json
import random
from importlib.metadata import version

from nuggetizer.core.metrics import calculate_global_metrics

ASSIGNMENTS = ["support", "partial_support", "not_support"]
QUESTIONS = 12
RUNS = 4


def draw_case(seed):
    """Marks stand for the records: V or O for each nugget, and a place in ASSIGNMENTS for each run and nugget."""
    generator = random.Random(seed)
    importances = ["".join(generator.choices("VO", k=generator.randint(1, 9))) for _ in range(QUESTIONS)]
    runs = []
    for _ in range(RUNS):
        marks = ["".join(generator.choices("012", k=len(nuggets))) for nuggets in importances]
        records = [record_of(place, *pair) for place, pair in enumerate(zip(importances, marks))]
        figures = calculate_global_metrics(records)
        del figures["qid"]
        runs.append({"marks": " ".join(marks), "figures": figures})
    return {"seed": seed, "importances": " ".join(importances), "runs": runs}


def record_of(place, importances, marks):
    nuggets = [
        {"importance": "vital" if importance == "V" else "okay", "assignment": ASSIGNMENTS[int(mark)]}
        for importance, mark in zip(importances, marks)
    ]
    return {"qid": str(place), "nuggets": nuggets}


print(json.dumps({"nuggetizer": version("nuggetizer"), "cases": [draw_case(seed) for seed in (1, 2, 3)]}))
