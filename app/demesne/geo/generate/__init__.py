"""Whole worlds from a seed, and nature and realms for land that has been drawn."""

from demesne.geo.generate.recipe import CLIMATES, SHAPES, Recipe
from demesne.geo.generate.world import MAX_PROVINCES, MIN_PROVINCES, add_nature, add_realms, generate_world

__all__ = [
    "CLIMATES",
    "MAX_PROVINCES",
    "MIN_PROVINCES",
    "SHAPES",
    "Recipe",
    "add_nature",
    "add_realms",
    "generate_world",
]
