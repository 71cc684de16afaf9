"""Times every GET page and endpoint on the site's own data, through the whole of Django.

It signs in as an admin of its own and takes annotation tasks, so use a copy of a site. benchmarks/replicate.py makes a
large one. Each line is one route; its addresses, in benchmarks/addresses.py, lean to the largest cases.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from timing import PAGE_MS, Clock, cpu_clock, forget_limits, p95, request_ms, visitor

# isort: split

from addresses import addresses
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from ratings.models import Restaurant, Review
from ratings.search.shelf import shelf

SIGNED_IN = ("account", "admin")


@dataclass(frozen=True)
class Timing:
    """`first` is apart from `times`, since it may compile a template or fill a cache."""

    address: str
    first: float
    times: list[float]
    queries: int
    size: int


def timed(client: Client, address: str, clock: Clock, repeats: int) -> Timing:
    forget_limits()
    first, *times = (request_ms(clock, client.get, address, status=200) for _ in range(1 + repeats))
    with CaptureQueriesContext(connection) as queries:
        response = client.get(address, headers={"Accept-Encoding": ""})
    return Timing(address, first, times, len(queries), len(response.getvalue()))


def routes(resolver: URLResolver, above: str = "") -> Iterator[str]:
    for entry in resolver.url_patterns:
        route = above + str(entry.pattern)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cpu", action="store_true", help="for a busy machine: each address's least CPU time")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=["pages", "api", "account", "admin"])
    parser.add_argument("--match", default="", help="only the addresses that hold this text")
    parser.add_argument("--each", action="store_true", help="a line for each address")
    options = parser.parse_args()
    clock = cpu_clock() if options.cpu else time.perf_counter
    print(f"{Restaurant.objects.count():,} restaurants and {Review.objects.count():,} reviews on {connection.vendor}")
    began = clock()
    shelf.current()
    print(f"Search's catalogue took {clock() - began:.1f} s to load")
    print("first ms  p50 ms  p95 ms  queries   KB")
    slowest = {}
    for part, wanted in addresses().items():
        if options.only not in (None, part):
            continue
        client, by_route, everything = visitor(signed_in=part in SIGNED_IN), defaultdict(list), []
        for address in wanted:
            if options.match in address:
                by_route[address if options.each else resolve(urlsplit(address).path).route].append(address)
        for route, some in by_route.items():
            timings = [timed(client, address, clock, options.repeats) for address in some]
            times = [ms for one in timings for ms in ([min(one.times)] if options.cpu else one.times)]
            everything += times
            slowest[route] = p95(times)
            figures = f"{max(one.first for one in timings):8.0f} {statistics.median(times):7.0f} {p95(times):7.0f}"
            sizes = f"{max(one.queries for one in timings):8} {max(one.size for one in timings) / 1000:4.0f}"
            print(f"{figures} {sizes}  /{route.lstrip('/')}", flush=True)
        if everything:
            print(f"All of {part}: p50 {statistics.median(everything):.0f} ms, p95 {p95(everything):.0f} ms\n")
    over = [route for route, ms in slowest.items() if ms >= PAGE_MS]
    print(f"{len(over)} of {len(slowest)} at {PAGE_MS} ms or more", *over, sep="\n  ")
    if not (options.only or options.match or options.each):
        print("Not timed:", *sorted(set(routes(get_resolver())) - slowest.keys()))


if __name__ == "__main__":
    main()
