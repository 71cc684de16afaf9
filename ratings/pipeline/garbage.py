"""Sparing Python's collector a search that finds nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes very many small objects and no cycles. The search takes up to 40% of such work's time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Of two threads whose blocks overlap, the one that found it on turns it on again.
        if collecting:
            gc.enable()
