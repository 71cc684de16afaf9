import pytest

from eatery_site.map_settings import OPENSTREETMAP, Map


@pytest.mark.parametrize(
    ("tiles", "host", "sources"),
    [
        (OPENSTREETMAP, "tile.openstreetmap.org", ["https://tile.openstreetmap.org"]),
        ("https://{s}.maps.example:8443/{z}/{x}/{y}?key=1", "maps.example:8443", ["https://*.maps.example:8443"]),
        ("//maps.example/{z}/{x}/{y}.png", "maps.example", ["maps.example"]),
        ("/tiles/{z}/{x}/{y}.png", "", []),
        ("", "", []),
    ],
)
def test_the_policy_allows_the_tile_server_and_no_more(tiles, host, sources):
    assert (Map(tiles, "").host, Map(tiles, "").sources) == (host, sources)
