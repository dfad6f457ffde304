import sys

from hexstride.cli import main

sys.exit(main())
