"""What an analysis answers with, whether it is then drawn, tabled or served."""

from dataclasses import dataclass
from typing import Literal

from ratings.scoring.trends.change import Direction
from ratings.scoring.trends.figures import Figure

# Scores and stars run from 1 to 5. Points are a difference between percentages, and times an odds ratio.
Unit = Literal["score", "stars", "money", "words", "points", "times"]

WORD = "word"


@dataclass(frozen=True, slots=True)
class Selection:
    """The restaurants' figures that one figure was made from. `measure` is a `Measure`, or "word"."""

    measure: str
    subject: str = ""
    city: str = ""
    cuisine: str = ""
    level: int | None = None
    first_year: int | None = None
    last_year: int | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """A value with its 95% interval, which a single restaurant does not have."""

    key: str
    name: str
    value: float
    low: float | None
    high: float | None
    restaurants: int
    reviews: int
    behind: Selection
    note: str = ""

    @classmethod
    def of(cls, figure: Figure, behind: Selection, name: str = "", note: str = "") -> "Row":
        key, own_name, value, low, high, restaurants, reviews, _ = figure
        return cls(key, name or own_name, value, low, high, restaurants, reviews, behind, note)


@dataclass(frozen=True, slots=True)
class Shift:
    """How far the restaurants that were reviewed in both spans of years moved. It has a direction only if sure."""

    earlier: str
    recent: str
    size: float
    low: float | None
    high: float | None
    restaurants: int
    direction: Direction | None
    behind_earlier: Selection
    behind_recent: Selection


@dataclass(frozen=True, slots=True)
class Panel:
    """Rows that belong on one axis. `city` is the one that they are all from, if any."""

    title: str
    rows: list[Row]
    note: str = ""
    city: str = ""
    currency: str = ""
    ranked: bool = False
    shift: Shift | None = None


@dataclass(frozen=True, slots=True)
class Chart:
    """With no panels there is no data, and `wanting` says what it takes."""

    slug: str
    title: str
    about: str
    unit: Unit
    over_time: bool
    panels: list[Panel]
    wanting: str
