"""The map view and the panels that float over it."""
