"""SVG drawings: `drawing` sees what a browser would, and the rest decide what is a province."""

from demesne.formats.maps.svg.reader import read

__all__ = ["read"]
