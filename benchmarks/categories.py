"""How often the main category is right, and how fast names are grouped.

    python benchmarks/categories.py FOLDER [--names N] [--errors]

FOLDER holds the menus that category_labels.csv points into; its rows count from 0. The labels are model-labelled.
"""

import argparse
import csv
import random
import string
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

from ratings.dishes.categories import categorise
from ratings.dishes.words import keywords

LABELS = Path(__file__).with_name("category_labels.csv")


@cache
def menu_names(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row["name"] if "name" in row else row["Dish_Name"] for row in csv.DictReader(file)]


def score(folder: Path, labels: list[dict[str, str]], *, errors: bool) -> None:
    """From the name alone. A name that is no dish, or does not say what it is, is right only with no category."""
    outcomes = defaultdict(list)
    for label in labels:
        name = menu_names(folder / label["file"])[int(label["row"])]
        category = categorise(name).category
        answer = category.name if category else "none"
        right = keywords(answer) in map(keywords, label["categories"].split("|"))
        outcomes[label["sample"]].append((right, category is not None))
        if errors and not right:
            print(f"{label['sample']}: {name!r} is {answer}, not {label['categories']}")
    for sample, results in outcomes.items():
        right = sum(right for right, _ in results)
        missed = sum(not right and not answered for right, answered in results)
        print(f"{sample}: {right} of {len(results)} right ({right / len(results):.1%}); {missed} more had no answer")


def distinct_names(real: list[str], count: int) -> set[str]:
    """Two real names spliced, with a typo: no two are alike, and new words keep coming, so no cache helps much."""
    draw = random.Random(0)
    names: set[str] = set()
    while len(names) < count:
        name = " ".join([*draw.choice(real).split()[:2], *draw.choice(real).split()])
        slip = draw.randrange(len(name) + 1)
        names.add(name[:slip] + draw.choice(string.ascii_lowercase) + name[slip + 1 :])
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--names", type=int, default=200_000)
    parser.add_argument("--errors", action="store_true", help="list the wrong answers")
    arguments = parser.parse_args()
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))

    real = [name for path in sorted({row["file"] for row in labels}) for name in menu_names(arguments.folder / path)]
    names = distinct_names(real, arguments.names)
    began = time.process_time()
    categories = {categorise(name).category for name in names} - {None}
    print(
        f"{len(names):,} distinct names into {len(categories)} categories: {time.process_time() - began:.1f} s of CPU"
    )
    score(arguments.folder, labels, errors=arguments.errors)


if __name__ == "__main__":
    main()
