"""For a worker's `--include`: the reader's language detector fails on two words, as a fault in a library would."""

import os
import signal

import pycld2

RAISES, KILLS = "hemlock", "strychnine"
detect = pycld2.detect


def poisoned(text, **options):
    if KILLS in text:
        os.kill(os.getpid(), signal.SIGKILL)
    if RAISES in text:
        raise MemoryError(RAISES)
    return detect(text, **options)


pycld2.detect = poisoned
