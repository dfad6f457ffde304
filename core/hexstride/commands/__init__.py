"""Every change to a game is a command: typed as an order, or built by a drag or a button."""
