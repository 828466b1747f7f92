"""Draws seeded tables of ratings, and prints them with the krippendorff package's alphas.

python3 generate.py > cases.json
"""

import json
import math
import random
from importlib.metadata import version

import krippendorff

SCALES = [[1, 2, 3, 4, 5], [0, 1], [0, 0.5, 1], [-2, -1, 0, 1, 2], [0, 1, 3, 10], list(range(11))]
LEVELS = ["nominal", "ordinal", "interval"]


def draw_case(draw, numbers, judges, missing):
    """Each judge strays from an item's true step, and leaves out a share of the items."""
    truths = [draw.randrange(len(numbers)) for _ in range(draw.randint(12, 30))]
    noise = draw.choice([0.4, 1, 5])

    def rate(truth):
        step = min(max(round(draw.gauss(truth, noise)), 0), len(numbers) - 1)
        return math.nan if draw.random() < missing else numbers[step]

    table = [[rate(truth) for truth in truths] for _ in range(judges)]
    return {
        "numbers": numbers,
        "judges": [" ".join("-" if math.isnan(one) else str(one) for one in row) for row in table],
        **{level: krippendorff.alpha(table, value_domain=numbers, level_of_measurement=level) for level in LEVELS},
    }


def main():
    draw = random.Random(16)
    panels = [(2, 0), (3, 0.2), (5, 0.5)]
    cases = [draw_case(draw, numbers, judges, missing) for numbers in SCALES for judges, missing in panels]
    print(json.dumps({"krippendorff": version("krippendorff"), "cases": cases}))


if __name__ == "__main__":
    main()
