"""Where a body can go, and the searches for reach and routes. A rule set says what it costs."""
