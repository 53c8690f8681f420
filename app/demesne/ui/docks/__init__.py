"""The tables beside the map."""
