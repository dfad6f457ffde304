"""Grids, free space and lines of sight. Knows nothing of tokens or rules."""
