"""Opens files in a process whose memory and time are capped: `python -m tests.core.capped FILE...`.

Only Linux has the caps. Elsewhere the files are opened without them.
"""

import json
import mmap
import sys
import time
from pathlib import Path

import hexstride
from hexstride.creatures.reading import read_roster_file
from hexstride.importers import picture, recognise  # noqa: F401 (loaded before the cap is set)

ROOM = 400 << 20  # less than the smallest thing that must not be unpacked or decoded
SECONDS = 20  # of the processor, for each file: a hang is stopped, and a busy machine is not blamed


def cap(what, most):
    import resource

    limit = getattr(resource, what)
    resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))


def main(paths):
    if sys.platform == "linux":
        cap("RLIMIT_AS", int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE + ROOM)
    for path in paths:
        started = time.process_time()
        if sys.platform == "linux":
            cap("RLIMIT_CPU", int(started) + SECONDS)
        try:
            (read_roster_file if path.suffix == ".csv" else hexstride.load)(path)
            said = "it opened"
        except hexstride.FileError as error:
            said = str(error)
        except MemoryError:
            said = "it ran out of memory"
        print(json.dumps([path.name, said, round(time.process_time() - started, 2)]), flush=True)


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
