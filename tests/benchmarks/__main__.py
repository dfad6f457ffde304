"""Prints how long a reach and a drag frame take. Run it with `python3 packaging/launch.py bench`."""

import os
import platform

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_LOGGING_RULES"] = "default.warning=false"

from tests.benchmarks import drag, reach

print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
reach.report()
print()
drag.report()
