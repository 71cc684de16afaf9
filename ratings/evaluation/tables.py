"""The tables that `eatery evaluate` prints. A new kind of score is one more entry in `PARTS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ratings.dishes.matchers import NAMES, load_matcher
from ratings.evaluation.links import read_labelled_menus, score_links


@dataclass(frozen=True, slots=True)
class Table:
    """For each method, its figures by name."""

    title: str
    rows: Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Part:
    folder: str
    """Where its `dev.jsonl` and `test.jsonl` are, within a folder of labelled data."""
    score: Callable[[Path], Table]


def score_matchers(path: Path) -> Table:
    labelled = read_labelled_menus(path)
    tallies = {name: score_links(load_matcher(name), labelled) for name in NAMES}
    links = [link for place in labelled for review in place.links for link in review]
    return Table(
        f"Menu links: {len(links):,} mentions, {len(links) - links.count(None):,} of them on the menu",
        {name: {"precision": t.precision, "recall": t.recall, "F1": t.f1} for name, t in tallies.items()},
    )


PARTS = {"matchers": Part("menu_matches", score_matchers)}


def as_text(table: Table) -> str:
    figures = list(next(iter(table.rows.values())))
    first = max(map(len, table.rows))
    widths = [max(len(figure), 5) for figure in figures]
    lines = [["".ljust(first), *map(str.rjust, figures, widths)]]
    for method, row in table.rows.items():
        lines.append([method.ljust(first), *map(str.rjust, (f"{row[figure]:.3f}" for figure in figures), widths)])
    return "\n".join([table.title, "", *("  ".join(line) for line in lines)])
