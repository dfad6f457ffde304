"""Random tests are short in CI, and long under `packaging/launch.py soak`."""

import os


def times(quick, long):
    return long if os.environ.get("HYPOTHESIS_PROFILE") == "long" else quick
