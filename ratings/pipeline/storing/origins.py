"""Where a record came from, and how far its ids can be trusted."""

import re
from dataclasses import dataclass
from typing import Literal

Outcome = Literal["added", "updated", "known"]


@dataclass(frozen=True, slots=True)
class Origin:
    """An imported file. Later files have higher ids."""

    id: int
    issuer: str = ""
    name: str = ""


def is_counter(external_id: str) -> bool:
    """Any file may number its rows 1, 2, 3 or r1, r2, r3, so such an id proves nothing by itself."""
    return re.fullmatch(r"\D*\d{1,7}|.{1,3}", external_id) is not None
