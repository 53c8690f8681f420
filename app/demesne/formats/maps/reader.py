"""Choosing the reader for a file. Each is imported when needed, so that the program starts fast."""

import json
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from shapely.errors import ShapelyError

from demesne.formats.maps.draft import Draft, finish
from demesne.formats.maps.options import MapChoices, MapOptions
from demesne.geo.atlas import Atlas
from demesne.model import Refusal

_READERS = {".geojson": "geojson", ".json": "geojson"}
MAP_PATTERNS = tuple(f"*{suffix}" for suffix in _READERS)


def read_map(path: Path, options: MapOptions = MapOptions()) -> tuple[Atlas, MapChoices]:  # noqa: B008
    """The map in a file, welded into a coverage, and the choices that the file offers."""
    reader = import_module(f"{__package__}.{_READERS.get(path.suffix.lower(), 'geojson')}")
    try:
        draft: Draft = reader.read(path, options)
        atlas, tolerance = finish(draft, options.tolerance)
    except Refusal as refusal:
        if path.name in str(refusal):
            raise
        raise Refusal(f"{path.name} cannot be used as a map. {refusal}") from refusal
    except (json.JSONDecodeError, ShapelyError) as error:
        raise Refusal(f"{path.name} is damaged: {error}.") from error
    chosen = replace(options, fields=draft.fields, groups=draft.chosen_groups, tolerance=tolerance)
    return atlas, MapChoices(draft.properties, draft.groups, chosen)
