"""The Qt app and the snapshot painter."""
