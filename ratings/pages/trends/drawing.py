"""Where things go on a chart. Positions are percentages, so that a chart fits any width and its text keeps its size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from ratings.queries.trends.charts import Row, Unit
from ratings.templatetags.eatery import price, tone

MOST_STEPS = 5
WIDEST_RATIO = 1000


@dataclass(frozen=True, slots=True)
class Axis:
    """Evenly spaced ticks."""

    ticks: list[float]
    logarithmic: bool = False

    def share(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        value = min(high, max(low, value))
        return 100 * (log10(value) / log10(high) if self.logarithmic else (value - low) / (high - low))

    def across(self, value: float) -> str:
        return f"{self.share(value):.1f}%"

    def down(self, value: float) -> str:
        return f"{100 - self.share(value):.1f}%"


def axis_for(values: Iterable[float | None], unit: Unit) -> Axis:
    """Scores get the part of their scale that is in use, a whole point at least. Amounts start from zero."""
    known = [value for value in values if value is not None]
    least, most = min(known), max(known)
    if unit == "times":
        powers = max(1, ceil(log10(min(most, WIDEST_RATIO))))
        return Axis([10**power for power in range(powers + 1)], logarithmic=True)
    if unit in ("score", "stars"):
        least = min(least, max(1.0, most - 1))
        return Axis(round_ticks(least, max(most, least + 1)))
    return Axis(round_ticks(min(0.0, least), max(most, 1.0)))


def round_ticks(least: float, most: float) -> list[float]:
    steps = (digit * 10.0**power for power in count() for digit in (0.5, 1, 2))
    step = next(step for step in steps if ceil(most / step) - floor(least / step) <= MOST_STEPS)
    return [tick * step for tick in range(floor(least / step), ceil(most / step) + 1)]


def written(value: float, unit: Unit, currency: str = "") -> str:
    match unit:
        case "money":
            return price(round(value, 2 if value < 100 else 0), currency=currency)
        case "words":
            return f"{value:,.0f}"
        case "points":
            return f"{value:+.1f}".replace("-", "−")
        case "times":
            return f"{value:,.{1 if value < 10 else 0}f}×"
    return f"{value:.1f}"


def tick_label(value: float, unit: Unit, currency: str = "") -> str:
    if unit == "money":
        return price(value, currency=currency)
    return f"{value:g}".replace("-", "−") + ("×" if unit == "times" else "")


def likely(low: float | None, high: float | None, unit: Unit, currency: str = "") -> str:
    return "" if low is None or high is None else f"{written(low, unit, currency)} to {written(high, unit, currency)}"


def colour(value: float, unit: Unit) -> str:
    """Colour is kept for what diners thought."""
    return tone(value) if unit in ("score", "stars") else "neutral"


class Dot(NamedTuple):
    """A row as it is drawn and tabled. `x`, `x1` and `x2` are its value and the ends of its interval."""

    row: Row
    href: str
    value: str
    likely: str
    colour: str
    x: str
    x1: str
    x2: str


def dot(row: Row, href: str, axis: Axis, unit: Unit, currency: str) -> Dot:
    ends = [axis.across(row.value if end is None else end) for end in (row.low, row.high)]
    return Dot(
        row,
        href,
        written(row.value, unit, currency),
        likely(row.low, row.high, unit, currency),
        colour(row.value, unit),
        axis.across(row.value),
        *ends,
    )


class Point(NamedTuple):
    """One period of a timeline. With too few reviews it has no value, and leaves a gap."""

    name: str
    href: str = ""
    reviews: int = 0
    value: float | None = None
    low: float | None = None
    high: float | None = None


class Mark(NamedTuple):
    point: Point
    colour: str
    x: str
    y: str
    y1: str
    y2: str


@dataclass(frozen=True, slots=True)
class Timeline:
    points: Sequence[Point]
    marks: list[Mark]
    joins: list[tuple[Mark, Mark]]
    ticks: list[tuple[str, str]]


def timeline(points: Sequence[Point], axis: Axis | None = None) -> Timeline | None:
    """None unless two periods have a value."""
    if sum(point.value is not None for point in points) < 2:
        return None
    axis = axis or axis_for((value for point in points for value in (point.value, point.low, point.high)), "score")
    marks = {
        index: Mark(
            point,
            colour(point.value, "score"),
            f"{100 * (index + 0.5) / len(points):.1f}%",
            *(axis.down(value or point.value) for value in (point.value, point.low, point.high)),
        )
        for index, point in enumerate(points)
        if point.value is not None
    }
    joins = [(marks[left], marks[right]) for left, right in pairwise(marks) if right == left + 1]
    return Timeline(points, list(marks.values()), joins, [(f"{tick:g}", axis.down(tick)) for tick in axis.ticks])
