"""Creatures off the map: rosters, the library and the kept party."""
