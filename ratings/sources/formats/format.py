from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ratings.sources.formats.wording import Wording, is_owners
from ratings.sources.records import Kind, LeftOut
from ratings.sources.rows import Row, fold_heading

Fields = dict[str, Any]  # a row's cells under the names that Eatery uses, not yet parsed


@dataclass(frozen=True)
class Format:
    """One kind of table that a service writes."""

    name: str
    kind: Kind
    columns: Mapping[str, str]  # field -> the headings that may hold it, best first, with spaces between
    wordings: Mapping[str, Wording] = field(default_factory=dict)  # for a field that has none of its headings
    marks: tuple[str, ...] = ()  # sets of headings, any one of which identifies the format
    site: str = ""  # where its reviews were written
    # Who issued its ids. Without an issuer, another file's equal id may mean something else entirely.
    issuer: str = ""
    # Turns the service's own ways into the usual ones, in place, or leaves the row out.
    adjust: Callable[[Fields], LeftOut | None] | None = None
    unknown_restaurant: str = "import the file of restaurants too, or name it with --restaurant NAME --city CITY"

    def fits(self, headings: Collection[str]) -> bool:
        return any(all(fold_heading(name) in headings for name in mark.split()) for mark in self.marks)

    def find_columns(self, names: Collection[str] | Row) -> dict[str, str]:
        """Field -> the name of its column among these."""
        usable = [name for name in names if not is_owners(name)]
        # Of two that fold alike the first wins, but "Rating" before "Rating (food)".
        folded = {fold_heading(name): name for name in sorted(usable, key=lambda name: "(" in name)[::-1]}
        found: dict[str, str] = {}
        for wanted, headings in self.columns.items():
            if name := next(filter(None, (folded.get(fold_heading(heading)) for heading in headings.split())), None):
                found[wanted] = name
        for wanted, wording in self.wordings.items():
            if name := next((name for name in usable if name not in found.values() and wording.fits(name)), None):
                found.setdefault(wanted, name)
        return found
