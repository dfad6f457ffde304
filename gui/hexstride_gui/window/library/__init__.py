"""The creature library, and rosters."""
