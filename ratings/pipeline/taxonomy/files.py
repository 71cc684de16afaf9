"""A taxonomy as a CSV file, which any spreadsheet can edit."""

import csv
import io
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import IO

from ratings.exports import write_csv
from ratings.pipeline.taxonomy import changes
from ratings.pipeline.taxonomy.changes import Proposal
from ratings.pipeline.taxonomy.shapes import Refused, Shape
from ratings.scoring.judging import STRONGEST
from ratings.scoring.tree import Comparisons
from ratings.sources.values import unescape_formula
from ratings.taxonomy import Node, Slug

COLUMNS = ("slug", "parent", "name", "description", "counts_at", "judgements")
LARGEST_FILE = 500_000


def write(shape: Shape, stream: IO[str]) -> None:
    live = [
        (slug, node.parent or "", node.name, node.description, "", _written(shape.judgements.get(slug, {})))
        for slug, node in shape.tree.nodes.items()
    ]
    gone = [(slug, "", "", "", at, "") for slug, at in sorted(shape.tree.aliases.items())]
    write_csv(COLUMNS, [*live, *gone], stream)


def read(shape: Shape, text: str) -> Proposal:
    """The change that makes the tree what the file says."""
    nodes, aliases, judgements = [], {}, {}
    for slug, parent, name, description, counts_at, judged in _rows(text):
        if slug in aliases:
            raise Refused(f"The slug “{slug[:60]}” is in the file twice.")
        if counts_at:
            aliases[slug] = counts_at
            continue
        nodes.append(Node(slug, parent or None, name, description))
        if judged:
            judgements[slug] = dict(map(_judgement, filter(str.strip, judged.split(";"))))
    return changes.replace_all(shape, nodes, aliases, judgements, "Import the tree from a file")


def _rows(text: str) -> Iterator[list[str]]:
    rows = csv.DictReader(io.StringIO(text, newline=""))
    try:
        if not set(COLUMNS[:3]) <= set(rows.fieldnames or ()):
            raise Refused("The file needs the columns slug, parent and name, with commas between. Export one to see.")
        for row in rows:
            if any(cells := [unescape_formula(row.get(column) or "").strip() for column in COLUMNS]):
                yield cells
    except csv.Error as error:
        raise Refused(f"Line {rows.line_num} is not CSV: {error}.") from error


def _written(comparisons: Comparisons) -> str:
    return "; ".join(f"{a}:{b}={Fraction(ratio).limit_denominator(STRONGEST)}" for (a, b), ratio in comparisons.items())


def _judgement(text: str) -> tuple[tuple[Slug, Slug], float]:
    if not (found := re.fullmatch(r"([-\w]+):([-\w]+)=((?:1/)?[1-9])", text.strip())):
        raise Refused(f"“{text.strip()[:60]}” is not a judgement: write it as food:service=3, or food:service=1/3.")
    return (found[1], found[2]), float(Fraction(found[3]))
