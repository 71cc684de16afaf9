"""Worker processes for a site without Redis. A child imports this module before it has set up Django."""

import os
import signal
import time
from contextlib import AbstractContextManager

import django

from ratings.pipeline.supervising import parent_lives, supervised


def workers(count: int) -> AbstractContextManager[None]:
    """Keep `count` workers running, and replace any that dies."""
    return supervised(work, count)


def work() -> None:
    """Run the pipeline for as long as the parent lives, even if it is killed without a chance to say so."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    from ratings.pipeline import worker

    worker.start()
    while parent_lives():
        time.sleep(0.5)
    # An orderly exit would unload onnxruntime under the threads that are using it.
    os._exit(0)
