"""What a benchmark finds, and the table that sets each figure beside its target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self) -> str:
        bounds = (("≤", self.at_most), ("≥", self.at_least))
        return " ".join(f"{sign} {bound:,g}" for sign, bound in bounds if bound is not None)

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        decimals = 0 if self.value >= 20 or isinstance(self.value, int) else 1 if self.value >= 2 else 2
        return f"{self.value:,.{decimals}f}{' !' if self.missed else ''}"


def table(by_size: Mapping[str, Sequence[Figure]]) -> str:
    """In Markdown, with a column for each size."""
    rows: dict[tuple[str, str], dict[str, Figure]] = {}
    for size, figures in by_size.items():
        for figure in figures:
            rows.setdefault((figure.what, figure.unit), {})[size] = figure
    lines = [["what", "unit", "target", *by_size]]
    for (what, unit), found in rows.items():
        target = max(figure.target for figure in found.values())
        lines.append([what, unit, target, *(str(found.get(size, "")) for size in by_size)])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    padded = ([*map(str.ljust, line[:3], widths), *map(str.rjust, line[3:], widths[3:])] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in padded)
