"""Keep Python's garbage collector out of the way of turns."""

import ctypes
import gc
from contextlib import suppress

# Nearly all of a turn's objects are freed without the collector, so it need seldom look.
YOUNG_OBJECTS = 10_000


def calm_collector() -> None:
    """Call it once the base is loaded. A full collection would otherwise walk all of that, and stall every turn."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    # Loading frees tens of megabytes, which glibc keeps unless it is asked. Other systems have no such call.
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libc.so.6").malloc_trim(0)
