"""The layers of the map. Each draws on any `Surface`, as its row in the style says."""
