"""What the players know. Secrets are kept here and nowhere else.

Everything is built up from what they may see, so that a new kind of secret stays out until it is let in.
"""
