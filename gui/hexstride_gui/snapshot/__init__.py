"""A turn as a picture to post."""
