"""Restaurants that nobody has written about for a long time, and which may have changed or closed."""

import datetime

LONG = datetime.timedelta(days=730)


def is_silent(last_date: datetime.date | None, newest_in_city: datetime.date | None) -> bool:
    """Whether its city's reviews go on for over two years after its own stop.

    Counting from today would mark every place of a data set that was collected years ago, and tell none apart.
    """
    if last_date is None or newest_in_city is None:
        return False
    # One review with a mistyped year must not silence a whole city.
    return min(newest_in_city, datetime.datetime.now(datetime.UTC).date()) - last_date > LONG
