"""Where the search page's map gets its library and its tiles."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

OPENSTREETMAP = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
OPENSTREETMAP_CREDIT = "© OpenStreetMap contributors"


@dataclass(frozen=True, slots=True)
class Map:
    """`tiles` is an address in Leaflet's form, a path on this site, or empty for a map with no streets."""

    tiles: str
    credit: str

    @property
    def host(self) -> str:
        """The other site that tiles come from, if any. Browsers ask it for none until the diner says so."""
        return urlsplit(self.tiles).netloc.replace("{s}.", "")

    @property
    def credit_url(self) -> str:
        return "https://www.openstreetmap.org/copyright" if "OpenStreetMap" in self.credit else ""

    @property
    def sources(self) -> list[str]:
        """For the content security policy."""
        address = urlsplit(self.tiles.replace("{s}", "*"))
        return [f"{address.scheme}://{address.netloc}".removeprefix("://")] if address.netloc else []


def map_from_environment() -> Map:
    return Map(
        os.environ.get("EATERY_MAP_TILES", OPENSTREETMAP), os.environ.get("EATERY_MAP_CREDIT", OPENSTREETMAP_CREDIT)
    )


def leaflet_folder() -> tuple[str, Path]:
    """Found without importing django-leaflet, which needs GDAL. Only its copy of Leaflet is used."""
    package = find_spec("leaflet")
    if not package or not package.origin:
        raise ModuleNotFoundError("django-leaflet is not installed")
    return "leaflet", Path(package.origin).parent / "static" / "leaflet"
