"""Pages and the API, through the whole of Django. benchmarks/pages.py has a line for each route."""

import io
import statistics
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from addresses import addresses
from bench import Bench, finish
from django.core.files.uploadedfile import SimpleUploadedFile
from figures import Figure
from pages import SIGNED_IN, timed
from PIL import Image
from timing import PAGE_MS, forget_limits, p95, request_ms, visitor

from ratings.models import User
from ratings.search.shelf import shelf

REPEATS = 3
TEXT = "The pizza was tiny and the crust was burnt, but our waiter was lovely. We would go back for the tiramisu. " * 6
PASSWORD = "a long benchmark password"
JSON = {"content_type": "application/json"}


def gets(bench: Bench) -> Iterator[Figure]:
    yield Figure("search's catalogue, loaded", bench.seconds(shelf.current), "s")
    for area, wanted in addresses().items():
        client = visitor(signed_in=area in SIGNED_IN)
        timings = [timed(client, address, bench.clock, REPEATS) for address in wanted]
        yield Figure(f"GET {area}, p95", p95([ms for one in timings for ms in one.times]), "ms", PAGE_MS)
        slowest = max(statistics.median(one.times) for one in timings)
        yield Figure(f"GET {area}, the slowest address", slowest, "ms", PAGE_MS)
    # Its thread would go on using this process's time.
    shelf.clear()


def posts(bench: Bench) -> Iterator[Figure]:
    def median(what: str, send: Callable[[], float], at_most: float | None = PAGE_MS) -> Figure:
        """After one more, which may load a model."""
        return Figure(what, statistics.median([send() for _ in range(1 + REPEATS)][1:]), "ms", at_most)

    def sent(method: Callable[..., Any], address: str, data: Any, status: int, **options: Any) -> float:
        forget_limits()
        return request_ms(bench.clock, method, address, data, status=status, **options)

    def stranger(address: str, data: Any) -> float:
        return sent(visitor(signed_in=False).post, address, data, 302)

    def sign_up() -> float:
        name = f"benchmark-{next(serial)}"
        return stranger("/account/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})

    def reworded() -> dict[str, Any]:
        return {"text": f"{TEXT}Visit {next(serial)}.", "stars": 3}

    def with_photo() -> float:
        shown = list(place.reviews.filter(author__username="benchmark").values_list("photos", flat=True))
        photo = {"photo0": SimpleUploadedFile("a.jpg", jpeg), "remove": [*filter(None, shown)]}
        return bench.post(f"{own}write/", reworded() | photo)

    place, serial, client, jpeg = bench.places[0], count(), bench.admin, phone_photo()
    review, own = place.reviews.visible().earliest("pk").pk, f"/restaurants/{place.slug}/my-review/"
    menu = [{"name": f"Pizza number {number}"} for number in range(100)]
    yield median("POST a text to try", lambda: bench.post("/try/", {"text": TEXT}, 200))
    reading = {"text": TEXT, "menu": menu}
    yield median("POST api analyze, with a menu", lambda: sent(client.post, "/api/v1/analyze/", reading, 200, **JSON))
    yield median("POST a review", lambda: bench.post(f"{own}write/", reworded()))
    yield median("POST a review with a 12-megapixel photo", with_photo, None)
    yield median("PUT api review", lambda: sent(client.put, f"/api/v1{own}", reworded(), 200, **JSON))
    yield median("POST a flag", lambda: bench.post(f"/flag/{review}/", {"note": next(serial)}))
    yield Figure("POST a review's deletion", bench.post(f"{own}delete/", {}), "ms", PAGE_MS)
    # Hashing a password is slow on purpose.
    yield median("POST sign-up", sign_up, None)
    diner = {"username": User.objects.latest("pk").username, "password": PASSWORD}
    yield median("POST sign-in", lambda: stranger("/account/sign-in/", diner), None)
    User.objects.filter(username__startswith="benchmark-").delete()
    finish()


def phone_photo() -> bytes:
    Image.effect_noise((500, 375), 60).resize((4000, 3000)).convert("RGB").save(jpeg := io.BytesIO(), "JPEG")
    return jpeg.getvalue()
