"""What is drawn, as plain data. Whatever paints sees frames and never the game itself."""
