"""A table of figures, as text or as JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ratings.evaluation.estimates import Estimate

Cell = int | float | Estimate | None
Rows = dict[str, dict[str, Cell]]


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    key: str
    """What each row stands for: a method, an aspect."""
    rows: Mapping[str, Mapping[str, Cell]]
    about: Mapping[str, str] = field(default_factory=dict)
    """What its title says, for each row of JSON."""


def as_text(table: Table) -> str:
    if not table.rows:
        return f"{table.title}\n\nNone."
    columns = list(dict.fromkeys(column for row in table.rows.values() for column in row))
    lines = [["", *columns], *([name, *(_shown(row.get(c)) for c in columns)] for name, row in table.rows.items())]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    aligned = ("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines)
    return "\n".join([table.title, "", *aligned])


def _shown(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        return f"{cell.value:.3f} ({cell.low:.2f} to {cell.high:.2f})"
    return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"


def as_json(table: Table) -> Iterator[dict[str, Any]]:
    for name, row in table.rows.items():
        cells = {column: cell._asdict() if isinstance(cell, Estimate) else cell for column, cell in row.items()}
        yield {**table.about, table.key: name, **cells}
