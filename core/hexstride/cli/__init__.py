"""The `hexstride` command."""

from hexstride.cli.running import main

__all__ = ["main"]
