"""Map files: `read_map` takes any kind that Demesne knows, and `write_geojson` saves one."""

from demesne.formats.maps.options import MapChoices, MapOptions
from demesne.formats.maps.reader import MAP_PATTERNS, PICTURE_SUFFIXES, read_map
from demesne.formats.maps.saved import write_geojson

__all__ = ["MAP_PATTERNS", "PICTURE_SUFFIXES", "MapChoices", "MapOptions", "read_map", "write_geojson"]
