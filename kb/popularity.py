"""Order things by how likely a player is to think of them."""

import math
from collections.abc import Mapping

# A fence and an egg slicer are about as well known, but the one with a common word of its own comes to mind far more.
# So a plain noun gains this much fame for each tenfold in its frequency, between these counts in a billion words.
GAIN, RARE, COMMON = 0.45, 30, 30_000


def popularity(name: str, fame: int, frequencies: Mapping[str, float]) -> float:
    """On the scale of fame. The gain fades towards the top, where the fames were given with most care."""
    frequency = frequencies.get(name, 0)
    tenfolds = math.log10(min(max(frequency, RARE), COMMON) / RARE)
    return round(fame + GAIN * tenfolds * min((10 - fame) / 5, 1), 2)
