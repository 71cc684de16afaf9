"""One restaurant over time. A difference is called a change only where the intervals support it."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ratings.scoring.trends.sums import Sums, combined
from ratings.scoring.votes import Rating, ReviewId

# Counted from January of the year 0.
Month = int
Direction = Literal["up", "down"]

FEWEST_ON_EACH_SIDE = 5
# With hundreds of reviews, intervals part over differences that no diner could taste.
LEAST_MOVE = 0.2
MOST_MONTHS = 240
MOST_PERIODS = 10
# The lengths that a period may have, in months, and the reviews that one should hold on average.
PERIOD_LENGTHS = (3, 6, 12)
WELL_FILLED = 8


class Months(NamedTuple):
    """The months that have votes, in order, and their `Sums`. In columns, which are far quicker to load and add."""

    months: Sequence[Month] = ()
    reviews: Sequence[int] = ()
    totals: Sequence[int] = ()
    squares: Sequence[int] = ()

    def between(self, start: Month | None = None, stop: Month | None = None) -> Sums:
        """As in a slice, `stop` is left out."""
        part = slice(*(None if month is None else bisect_left(self.months, month) for month in (start, stop)))
        return Sums(sum(self.reviews[part]), sum(self.totals[part]), sum(self.squares[part]))


@dataclass(frozen=True, slots=True)
class Change:
    before: Rating
    after: Rating

    @property
    def testable(self) -> bool:
        return min(self.before.reviews, self.after.reviews) >= FEWEST_ON_EACH_SIDE

    @property
    def size(self) -> float:
        return (self.after.score or 0) - (self.before.score or 0) if self.testable else 0.0

    @property
    def direction(self) -> Direction | None:
        """Intervals that do not overlap are a stricter test than 95%, as they must be when forty aspects are tried."""
        if abs(self.size) < LEAST_MOVE:
            return None
        lower, upper = (self.before, self.after) if self.size > 0 else (self.after, self.before)
        if (upper.low or 0) <= (lower.high or 0):
            return None
        return "up" if self.size > 0 else "down"


@dataclass(frozen=True, slots=True)
class Period:
    """From `start` to `end`, both included."""

    name: str
    start: datetime.date
    end: datetime.date
    rating: Rating


def month_of(date: datetime.date) -> Month:
    return date.year * 12 + date.month - 1


def first_day(month: Month) -> datetime.date:
    year, within = divmod(month, 12)
    return datetime.date(year, within + 1, 1) if year >= datetime.MINYEAR else datetime.date.min


def last_day(month: Month) -> datetime.date:
    if month >= month_of(datetime.date.max):
        return datetime.date.max
    return first_day(month + 1) - datetime.timedelta(days=1)


def by_month(votes: Mapping[ReviewId, int], written: Mapping[ReviewId, Month]) -> Months:
    """Sum the dated votes. Months before the latest 240 are folded into the first of those, to bound the size."""
    cells: dict[Month, list[int]] = defaultdict(lambda: [0, 0, 0])
    earliest = max([written[review] for review in votes if review in written], default=0) - MOST_MONTHS + 1
    for review, vote in votes.items():
        if (month := written.get(review)) is not None:
            cell = cells[month if month > earliest else earliest]
            cell[0] += 1
            cell[1] += vote
            cell[2] += vote * vote
    return Months(*zip(*((month, *cells[month]) for month in sorted(cells)), strict=True))


def change_at(months: Months, month: Month, within: tuple[Sums, Sums] | None = None) -> Change:
    """Before the month, against the month and after. `within` divides that month's own votes between the two."""
    early, late = within or (Sums(), months.between(month, month + 1))
    before = combined([early, months.between(stop=month)])
    after = combined([late, months.between(start=month + 1)])
    return Change(before.rating(), after.rating())


def periods(months: Months) -> list[Period]:
    """The latest calendar quarters, halves or years: the shortest that are well filled and cover the whole record."""
    if not months.months:
        return []
    first, last, reviews = months.months[0], months.months[-1], sum(months.reviews)
    most = min(MOST_PERIODS, max(2, reviews // WELL_FILLED))
    length = next((n for n in PERIOD_LENGTHS if last // n - first // n < most), PERIOD_LENGTHS[-1])
    shown = range(last // length * length, first - length, -length)[:MOST_PERIODS]
    found = []
    for start in reversed(shown):
        sums = months.between(start, start + length)
        found.append(Period(period_name(start, length), first_day(start), last_day(start + length - 1), sums.rating()))
    while found[0].rating.reviews == 0:
        found.pop(0)
    return found


def period_name(start: Month, length: int) -> str:
    first, last = first_day(start), first_day(start + length - 1)
    return str(first.year) if length == 12 else f"{first:%b}–{last:%b} {first.year}"
