"""The province coverage: polygons whose neighbours share identical vertices."""
