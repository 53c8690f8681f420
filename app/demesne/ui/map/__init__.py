"""The map view, and what is drawn on it."""
