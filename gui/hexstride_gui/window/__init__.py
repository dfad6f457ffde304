"""The referee’s window."""
