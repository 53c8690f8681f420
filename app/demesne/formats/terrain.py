"""Other programs' names for terrain, in the words that every ruleset understands."""

import re

from demesne.geo.atlas import Region
from demesne.model.names import fold

SEA = "sea"

# The first that matches wins, so "Mountains Forest" is mountains and "Snow Forest" is forest.
_PATTERNS = {
    SEA: r"(seas?|oceans?|water|lakes?|marine|reefs?|shoals?|shallows|kelp)\b",
    "high mountains": r"high mountain|peaks?\b|mountains? snow",
    "mountains": r"mountain|volcan|alpine",
    "highland": r"highland|plateau|mesa|badland|broken land",
    "hills": r"hill|foothill",
    "swamp": r"swamp|marsh|wetland|bogs?\b|fens?\b|mangrove",
    "moor": r"moor|heath",
    "heavy forest": r"jungle|rain ?forest|(heavy|dense|deep|ancient) (forest|wood)|forest.* heavy",
    "forest": r"forest|wood|taiga|trees?\b",
    "tundra": r"tundra|arctic",
    "glacier": r"glacier|ice\b|snow",
    "desert": r"desert|dunes?\b|sand|waste",
    "steppe": r"steppe|savann|shrub|scrub",
    "plains": r"plain|grass|farm|field|meadow|prairie|grazing|cultivated|flat|beach",
}
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z0-9])")
"""Where the words of "SnowForest" or "water01" meet."""
_WATER_NAME = re.compile(
    r"(?<! on )(?<! the )\b(sea|ocean|sea zone)( ?\d+)?$|^(the )?(sea|gulf|bay|straits?) of (?!plenty)"
    r"|^(mer|oceano) |^ocean (\w+ique|indien|austral)\b"
)


def terrain_in(words: str) -> str:
    """The terrain that a name such as "Flat Forest Deciduous" describes: `SEA` for water, or nothing."""
    folded = fold(_JOINT.sub(" ", words))
    return next((name for name, pattern in _PATTERNS.items() if re.search(rf"\b({pattern})", folded)), "")


def names_water(name: str) -> bool:
    """Whether a province's name is a sea's, as "Grey Sea" is and "Seaford" and "Wells-on-Sea" are not."""
    return bool(_WATER_NAME.search(fold(name)))


def set_terrain(region: Region, terrain: str) -> None:
    if terrain == SEA:
        region.sea = True
    elif terrain:
        region.values["terrain"] = terrain
