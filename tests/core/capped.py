"""Opens files in a process whose memory and time are capped: `python -m tests.core.capped FILE...`."""

import json
import resource
import sys
import time
from pathlib import Path

import hexstride
from hexstride.creatures.reading import read_roster_file
from hexstride.importers import picture, recognise  # noqa: F401 (loaded before the cap is set)

ROOM = 400 << 20  # less than the smallest thing that must not be unpacked or decoded
SECONDS = 20  # of the processor, for each file: a hang is stopped, and a busy machine is not blamed


def main(paths):
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + ROOM, in_use + ROOM))
    for path in paths:
        started = time.process_time()
        resource.setrlimit(resource.RLIMIT_CPU, (int(started) + SECONDS, resource.getrlimit(resource.RLIMIT_CPU)[1]))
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
