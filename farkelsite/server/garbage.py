"""Collecting garbage a little at a time, since a collection stops every game in the process.

Python goes by allocations less frees. Each move frees as much as it makes, so among thousands of
tables new objects would pile up for seconds, and then take a quarter of a second to look through.
"""

import asyncio
import gc
import sys

_EVERY_SECONDS = 0.1
_TURNS_BETWEEN_WEIGHINGS = 20
# A full collection stops a crowded process for seconds, so it waits until there is much to gain.
_GROWTH_UNTIL_FULL = 2


async def collect_forever() -> None:
    gc.freeze()  # what was made at start-up lasts
    gc.disable()
    least = sys.getallocatedblocks()
    while True:
        for _ in range(_TURNS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(_EVERY_SECONDS)
            gc.collect(1)
        least = min(least, blocks := sys.getallocatedblocks())
        if blocks > _GROWTH_UNTIL_FULL * least:
            gc.collect()
            least = sys.getallocatedblocks()
