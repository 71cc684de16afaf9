"""What a row of a file says, whatever the file's format."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Kind = Literal["restaurants", "menus", "reviews", "photos"]
KINDS: tuple[Kind, ...] = ("restaurants", "menus", "reviews", "photos")  # in the order in which they are stored


@dataclass(frozen=True, slots=True)
class Place:
    """A restaurant as one row describes it: sometimes fully, sometimes by no more than an id or a name."""

    id: str = ""
    name: str = ""
    city: str = ""
    address: str = ""
    postcode: str = ""
    latitude: float | None = None
    longitude: float | None = None
    cuisines: tuple[str, ...] = ()
    price_level: int | None = None
    closed: bool | None = None
    menu_complete: bool | None = None
    site: str = ""  # the review site that the row is from
    serves_food: bool = True


@dataclass(frozen=True, slots=True)
class MenuLine:
    place: Place
    name: str
    description: str = ""
    section: str = ""
    price: Decimal | None = None
    currency: str = ""


@dataclass(frozen=True, slots=True)
class ReviewRecord:
    place: Place
    id: str = ""
    title: str = ""
    body: str = ""
    stars: float | None = None
    date: datetime.date | None = None
    edited: datetime.datetime | None = None  # when this version was written or seen, where the file tells
    author: str = ""  # for telling reviews apart; only a keyed hash of it is ever stored

    @property
    def text(self) -> str:
        return join_title(self.title, self.body)


@dataclass(frozen=True, slots=True)
class PhotoRecord:
    place: Place
    id: str
    caption: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that is at fault. Someone should look at it."""

    cause: str


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A sound row that is not wanted, such as a hairdresser in the Yelp Open Dataset."""

    reason: str


Record = Place | MenuLine | ReviewRecord | PhotoRecord
Entry = Record | Skipped | LeftOut


def join_title(title: str, body: str) -> str:
    """The text that is read. A title that only repeats the review's opening, as many do, would say it twice."""
    if body.startswith(title.rstrip(".… ")):
        return body
    return f"{title}\n\n{body}" if body else title


def split_title(title: str, text: str) -> str:
    """The body of a text that may have been joined with its title."""
    return "" if text == title else text.removeprefix(f"{title}\n\n")
