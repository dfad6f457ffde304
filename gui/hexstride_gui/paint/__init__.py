"""One painter for every window and picture. Lengths are in cells unless they say px."""
