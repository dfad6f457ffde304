"""The game as immutable values. Undo is keeping the old one."""
