"""The standalone app's first script."""

import os
import sys

from hexstride.cli import main

# PyInstaller points these into the app. This process no longer needs them, and an editor or a file manager that
# Hexstride opens would load the wrong libraries by them.
for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
    os.environ.pop(name, None)
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
# A second Hexstride, started from that file manager, must set itself up afresh.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
