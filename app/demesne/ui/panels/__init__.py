"""The panels that float over the map."""
