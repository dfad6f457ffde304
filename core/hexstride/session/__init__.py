"""A game being played: the door through which the window, the command line and scripts all come."""
