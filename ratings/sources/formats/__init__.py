"""What the columns of each service's files mean. To add a service, write its module and list its formats here."""

from collections.abc import Collection, Mapping

from ratings.sources.formats import apify, google, opentable, plain, schema_org, square, tripadvisor, yelp, zomato
from ratings.sources.formats.format import Format
from ratings.sources.rows import fold_heading

EXPORTS = (
    yelp.REVIEWS,
    yelp.BUSINESSES,
    yelp.PHOTOS,
    yelp.PAGE,
    google.REVIEWS,
    google.OWN_REVIEWS,
    google.LOCATIONS,
    apify.REVIEWS,
    apify.PLACES,
    tripadvisor.RESTAURANTS,
    tripadvisor.REVIEWS,
    tripadvisor.API_REVIEWS,
    opentable.REVIEWS,
    zomato.REVIEWS,
    zomato.RESTAURANTS,
    square.CATALOGUE,
    schema_org.MENU,
)
PLAIN = (plain.REVIEWS, plain.MENUS, plain.RESTAURANTS)
FIELDS = frozenset(field for form in PLAIN for field in form.columns)
HEADINGS = frozenset(
    fold_heading(heading) for form in EXPORTS + PLAIN for names in form.columns.values() for heading in names.split()
)
# Eatery's own results have a "score" and "reviews", but are not something to import.
OWN_RESULTS = ("score low high reviews", "review_number aspect sentiment")
_NOT_WANTED = Format("", "reviews", {}, marks=yelp.OTHER_FILES + OWN_RESULTS)


def recognise(names: Collection[str], file_name: str, chosen: Mapping[str, str]) -> Format | None:
    headings = {fold_heading(name) for name in names}
    if _NOT_WANTED.fits(headings):
        return None
    return next((form for form in EXPORTS if form.fits(headings)), None) or plain.recognise(names, file_name, chosen)
