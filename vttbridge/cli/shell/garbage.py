"""Collects reference cycles by the clock, so that no collection of new objects takes long.

Python waits for allocations to outnumber deallocations. In play each event frees as much as it
makes, so new objects pile up uncounted, and with 10,000 tables one collection takes 300 ms.
"""

import gc
import sys
import time
from threading import Thread

YOUNG_SECONDS = 0.1
YOUNG_BETWEEN_SIZE_CHECKS = 10
GROWTH_BEFORE_FULL = 1.25  # As in Python's own rule.


def collect_by_the_clock() -> None:
    gc.disable()
    gc.freeze()  # Modules and classes need never be looked at.
    Thread(target=_collect, args=(sys.getallocatedblocks(),), name="gc", daemon=True).start()


def _collect(blocks_in_use: int) -> None:
    while True:
        for _ in range(YOUNG_BETWEEN_SIZE_CHECKS):
            time.sleep(YOUNG_SECONDS)
            gc.collect(generation=1)
        if sys.getallocatedblocks() > blocks_in_use * GROWTH_BEFORE_FULL:
            gc.collect()  # Closed connections are the cycles that grow old.
            blocks_in_use = sys.getallocatedblocks()
