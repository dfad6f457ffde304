"""Example encounters, rule data and the app icon. Read them with `importlib.resources`."""
