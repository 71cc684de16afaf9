"""A chart as a page shows it: shortened to what a phone can take, and laid out."""

from dataclasses import dataclass

from ratings.pages.trends import drawing
from ratings.pages.trends.drawing import Axis, Dot, Point, Timeline
from ratings.pages.trends.links import analysis_url, behind_url
from ratings.queries.trends.charts import Chart, Panel, Row
from ratings.taxonomy import ROOT, Slug

MOST_PANELS = 8
MOST_YEARS = 12
HEADINGS = {"score": "Score", "stars": "Stars", "money": "Price", "words": "Words", "points": "Rise", "times": "Odds"}
AXIS_TITLES = {"words": "words in a review", "points": "rise in the share of reviews, in percentage points"}


@dataclass(frozen=True, slots=True)
class DrawnPanel:
    """`left_out` counts its rows that are not among `dots`; `href` leads to a page with more of them."""

    panel: Panel
    dots: list[Dot]
    ticks: list[str]
    zero: str
    timeline: Timeline | None
    left_out: int
    href: str


@dataclass(frozen=True, slots=True)
class DrawnChart:
    chart: Chart
    panels: list[DrawnPanel]
    panels_left_out: int
    heading: str
    axis_title: str
    href: str
    csv: str


def drawn(chart: Chart, most_rows: int, city: str = "", aspect: Slug = ROOT) -> DrawnChart:
    """Panels share an axis, so that they can be read against each other, unless they may be in different money."""
    panels = chart.panels[:MOST_PANELS]
    shown = [latest_years(panel) if chart.over_time else shortened(panel, most_rows) for panel in panels]

    def axis(rows: list[Row]) -> Axis:
        among = rows if chart.unit == "money" else [row for others in shown for row in others]
        return drawing.axis_for((value for row in among for value in (row.value, row.low, row.high)), chart.unit)

    return DrawnChart(
        chart,
        [drawn_panel(chart, panel, rows, axis(rows), aspect) for panel, rows in zip(panels, shown, strict=True)],
        len(chart.panels) - len(panels),
        HEADINGS[chart.unit],
        AXIS_TITLES.get(chart.unit, ""),
        analysis_url(chart.slug, city, aspect),
        analysis_url(chart.slug, city, aspect, "analysis-csv"),
    )


def shortened(panel: Panel, most: int) -> list[Row]:
    """A list of cities keeps its largest, in its own order, and any other list its first rows."""
    if panel.city or panel.ranked or len(panel.rows) <= most:
        return panel.rows[:most]
    kept = {row.key for row in sorted(panel.rows, key=lambda row: (-row.restaurants, -row.reviews))[:most]}
    return [row for row in panel.rows if row.key in kept]


def latest_years(panel: Panel) -> list[Row]:
    return [row for row in panel.rows if int(row.key) > int(panel.rows[-1].key) - MOST_YEARS]


def drawn_panel(chart: Chart, panel: Panel, rows: list[Row], axis: Axis, aspect: Slug) -> DrawnPanel:
    dots = [drawing.dot(row, behind_url(row.behind), axis, chart.unit, panel.currency) for row in rows]
    return DrawnPanel(
        panel,
        dots,
        ticks=[drawing.tick_label(tick, chart.unit, panel.currency) for tick in axis.ticks],
        zero=axis.across(0) if axis.ticks[0] < 0 else "",
        timeline=drawing.timeline(year_points(dots), axis) if chart.over_time else None,
        left_out=len(panel.rows) - len(rows),
        href=analysis_url(chart.slug, panel.city, aspect),
    )


def year_points(dots: list[Dot]) -> list[Point]:
    known = {int(d.row.key): Point(d.row.name, d.href, d.row.reviews, d.row.value, d.row.low, d.row.high) for d in dots}
    return [known.get(year, Point(str(year))) for year in range(min(known), max(known) + 1)]
