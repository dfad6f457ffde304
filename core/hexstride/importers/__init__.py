"""Other tools’ files."""
