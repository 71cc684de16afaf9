"""OpenTable's reviews, scraped or exported. Its dates read "Dined on July 13, 2024" or "Dined 3 days ago"."""

from ratings.sources.formats.format import Format
from ratings.sources.formats.plain import REVIEWS as USUAL

REVIEWS = Format(
    "OpenTable reviews",
    "reviews",
    {
        **USUAL.columns,
        "restaurant": f"restaurant_name_input res_name {USUAL.columns['restaurant']}",
        "stars": "Overall Overall_rating",
        "date": f"datelike {USUAL.columns['date']} dined_date",
        # Despite its name, this scraper's column holds the diner. "hometown" is theirs too, and is not read.
        "author": f"restaurant_name_extracted {USUAL.columns['author']}",
    },
    marks=("Overall Food Service Ambience datelike",),
    site="opentable",
)
