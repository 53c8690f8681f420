import pytest

from demesne.campaign.founding import found
from demesne.geo.generate import generate_world


@pytest.fixture(scope="module")
def atlas():
    return generate_world(60, 2)


@pytest.fixture
def game(atlas):
    return found("Test", "classic", 2, atlas, populated=True)[0]
