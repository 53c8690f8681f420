import json

import pytest
import shapely

from demesne.formats.maps import MapOptions, read_map
from demesne.geo.coverage import touching_pairs


class Reading:
    """A map as read, with the checks that every map must pass."""

    def __init__(self, path, **options):
        self.atlas, self.choices = read_map(path, MapOptions(**options))
        self.outlines = [region.outline for region in self.atlas.regions]
        assert shapely.is_valid(self.outlines).all()
        assert shapely.coverage_is_valid(self.outlines)
        self.names = [region.name for region in self.atlas.regions]
        self.seas = [region.name for region in self.atlas.regions if region.sea]
        self.pairs = touching_pairs(self.outlines)
        self.notes = " ".join(self.atlas.notes)

    def __getitem__(self, name):
        return self.atlas.regions[self.names.index(name)]


@pytest.fixture
def read_file():
    return Reading


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, a picture or a JSON document under a name."""

    def save(name, content):
        path = tmp_path / name
        if hasattr(content, "save"):
            content.save(path)
        else:
            text = json.dumps(content) if isinstance(content, dict) else content
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return save


@pytest.fixture
def read(save):
    return lambda name, content, **options: Reading(save(name, content), **options)
