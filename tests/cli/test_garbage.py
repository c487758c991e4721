"""Python's own collections are off in a server, so the clock's must find every cycle."""

import subprocess
import sys

SCRIPT = """
import gc, sys, time, weakref
from vttbridge.cli.shell.garbage import collect_by_the_clock

class Cycle:
    def __init__(self):
        self.me = self

def wait_until_freed(reference):
    while reference():
        time.sleep(0.01)

collect_by_the_clock()
old = Cycle()
wait_until_freed(weakref.ref(Cycle()))
reference = weakref.ref(old)
del old
wait_until_freed(weakref.ref(Cycle()))
assert reference(), "Everything was searched, though memory had not grown."
growth = [object() for _ in range(sys.getallocatedblocks())]
wait_until_freed(reference)
"""


def test_new_cycles_are_freed_soon_and_old_ones_once_memory_has_grown():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, timeout=60)
