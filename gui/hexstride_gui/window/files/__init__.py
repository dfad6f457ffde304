"""Opening, saving, autosaving and getting a game back."""
