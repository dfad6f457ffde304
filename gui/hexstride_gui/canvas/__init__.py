"""The map on screen. It shows frames, and passes input on to whatever tool is in hand."""
