"""From an encounter to the frames that are drawn. Given what the players know, it draws only that."""
