"""Painting a map, for the window, exports and reports alike. `style` and `modes` need no Qt."""
