"""What the mouse does on the map: one small tool at a time."""
