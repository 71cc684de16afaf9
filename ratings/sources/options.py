from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

DateOrder = Literal["day-first", "month-first"]


@dataclass(frozen=True, slots=True)
class Options:
    """What a person says about their files, where the files do not."""

    restaurant: str = ""
    city: str = ""
    locations: Mapping[str, str] = field(default_factory=dict)  # a file's restaurant id -> its name
    columns: Mapping[str, str] = field(default_factory=dict)  # field -> column; "" leaves the field unread
    ignored: tuple[str, ...] = ()  # columns
    out_of: int | None = None  # the top of the scale of ratings
    dates: DateOrder | None = None
    only_cities: tuple[str, ...] = ()
    site: str = ""
    currency: str = ""
    encoding: str = ""
    separator: str = ""
