"""Draws rows of print, and trains the network that reads them. See docs/recogniser.md."""
