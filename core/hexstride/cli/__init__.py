"""The `hexstride` command."""

from hexstride.cli.arguments import main

__all__ = ["main"]
