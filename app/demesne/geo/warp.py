"""Bending straight lines into natural ones without making any cross."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]


def warp(
    random: np.random.Generator, longest: float, shortest: float, strength: float = 0.3
) -> Callable[[Points], Points]:
    """A distortion of the plane with waves between two lengths. Each is a shear, so nothing folds over."""
    lengths = np.geomspace(longest, shortest, 14)
    angles, phases = random.random((2, len(lengths))) * 2 * np.pi

    def bend(points: Points) -> Points:
        x, y = points[:, 0].copy(), points[:, 1].copy()
        for length, angle, phase in zip(lengths, angles, phases, strict=True):
            along = (x * np.cos(angle) + y * np.sin(angle)) * 2 * np.pi / length
            shift = np.sin(along + phase) * strength * length / (2 * np.pi)
            x, y = x - shift * np.sin(angle), y + shift * np.cos(angle)
        return np.column_stack([x, y])

    return bend


def noise(random: np.random.Generator, points: Points, longest: float, octaves: int = 4) -> Points:
    """A smooth random field at the points, with a mean of 0 and a deviation of 1."""
    field = np.zeros(len(points))
    for octave in range(octaves):
        for angle, phase, stretch in random.random((5, 3)):
            direction = np.array([np.cos(angle * 2 * np.pi), np.sin(angle * 2 * np.pi)])
            length = longest * (0.7 + 0.6 * stretch) / 2**octave
            field += np.sin((points @ direction / length + phase) * 2 * np.pi) * 0.6**octave
    field -= field.mean()
    field /= field.std() or 1
    return field
