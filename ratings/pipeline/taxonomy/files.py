"""A taxonomy as a CSV file, which any spreadsheet can edit."""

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
from ratings.sources.errors import FileError
from ratings.sources.files import File
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, Skipped
from ratings.sources.rows import fold_heading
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
    from ratings.sources.tables import find_tables  # slow to import, and the site loads this module as it starts

    file = File("tree", lambda: io.BytesIO(text.encode()))
    try:
        [table] = find_tables(file, [*map(fold_heading, COLUMNS)], Options(encoding="utf-8"))
        headings = {fold_heading(heading): heading for heading in reversed(table.header)}
        if not set(COLUMNS[:3]) <= set(headings):
            raise Refused("The file needs the columns slug, parent and name. Export one to see.")
        for number, row in table.rows():
            if isinstance(row, Skipped):
                raise Refused(f"Row {number} cannot be read: {row.cause}.")
            if not isinstance(row, LeftOut):
                cells = (row.get(headings.get(fold_heading(column), column), "") for column in COLUMNS)
                yield [unescape_formula(cell).strip() for cell in cells]
    except FileError as error:
        raise Refused(f"The file {error}.") from error


def _written(comparisons: Comparisons) -> str:
    return "; ".join(f"{a}:{b}={Fraction(ratio).limit_denominator(STRONGEST)}" for (a, b), ratio in comparisons.items())


def _judgement(text: str) -> tuple[tuple[Slug, Slug], float]:
    if not (found := re.fullmatch(r"([-\w]+):([-\w]+)=((?:1/)?[1-9])", text.strip())):
        raise Refused(f"“{text.strip()[:60]}” is not a judgement: write it as food:service=3, or food:service=1/3.")
    return (found[1], found[2]), float(Fraction(found[3]))
