"""Turning a grid of numbered pixels into outlines with smooth shared borders."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon

from demesne.geo.coverage import Outline
from demesne.model import Refusal

Labels = NDArray[np.int32]
"""The number of the region that each pixel belongs to, from 1, or 0 for none."""

MAX_STEPS = 4_000_000
_SMOOTHING = 1.3


def grow(labels: Labels, vacant: NDArray[np.bool_], reach: int) -> Labels:
    """Give each vacant pixel to the nearest region, if one is within `reach` pixels."""
    padded = np.pad(np.where(vacant, 0, labels), 1)
    flat, waiting = padded.ravel(), np.pad(vacant, 1).ravel()
    steps = (1, -1, padded.shape[1], -padded.shape[1])
    beside_vacant = np.logical_or.reduce([np.roll(waiting, step) for step in steps])
    frontier = np.flatnonzero(beside_vacant & (flat > 0))
    for _ in range(reach):
        reached = []
        for step in steps:
            sources = frontier[waiting[frontier + step]]
            flat[sources + step] = flat[sources]
            waiting[sources + step] = False
            reached.append(sources + step)
        frontier = np.concatenate(reached)
    return padded[1:-1, 1:-1]


def trace(labels: Labels, count: int) -> list[Outline]:
    """The outlines of regions 1 to `count` as a valid coverage. One without pixels is empty."""
    padded = np.pad(labels, 1)
    runs = np.concatenate([_runs(padded), _runs(padded.T)[:, :, ::-1]])
    if not len(runs):
        return [MultiPolygon()] * count
    faces = shapely.get_parts(shapely.polygonize(np.asarray(shapely.linestrings(runs))))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    owners = labels[y, x]
    ends, meeting = np.unique(runs[..., 0] + 1j * runs[..., 1], return_counts=True)
    rounded = _without_stairs(faces[owners > 0], junctions=ends[meeting > 2])

    parts: list[list[shapely.Polygon]] = [[] for _ in range(count)]
    smooth = np.asarray(shapely.coverage_simplify(rounded, _SMOOTHING))
    for owner, face in zip(owners[owners > 0].tolist(), smooth, strict=True):
        parts[owner - 1].append(face)
    return [faces[0] if len(faces) == 1 else MultiPolygon(faces) for faces in parts]


def _runs(padded: Labels) -> NDArray[np.float64]:
    """Both ends of each level stretch of border that has the same two regions on its sides."""
    above, below = padded[:-1], padded[1:]
    border = above != below
    change = (above[:, 1:] != above[:, :-1]) | (below[:, 1:] != below[:, :-1])
    starts = border[:, 1:] & change
    if np.count_nonzero(starts) > MAX_STEPS // 2:
        raise Refusal("Its borders are too intricate to trace. Is it a photograph or a painted map?")
    y, left = np.nonzero(starts)
    _, right = np.nonzero(border[:, :-1] & change)
    return np.column_stack([left, y, right, y]).astype(float).reshape(-1, 2, 2)


def _without_stairs(faces: NDArray[np.object_], junctions: NDArray[np.complex128]) -> NDArray[np.object_]:
    """Cut the corners of pixel steps. A cut stays within half a pixel, so that no two borders cross."""
    rings, face_of_ring = shapely.get_rings(faces, return_index=True)
    points, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    repeats_first = np.append(ring_of_point[1:] != ring_of_point[:-1], True)
    corners = (points[:, 0] + 1j * points[:, 1])[~repeats_first]
    ring = ring_of_point[~repeats_first]

    first = np.searchsorted(ring, ring)
    size = np.bincount(ring)[ring]
    position = np.arange(len(ring)) - first
    arms = np.column_stack([corners[first + (position + step) % size] - corners for step in (-1, 1)])
    lengths = np.abs(arms)
    cuts = np.where(lengths[:, ::-1] == 1, lengths / 2, 0.5)
    cuts[(lengths.min(axis=1) > 2) | np.isin(corners, junctions)] = 0

    cut = (corners[:, None] + np.round(arms / lengths) * cuts).ravel()
    outlines = shapely.linearrings(cut.real, cut.imag, indices=np.repeat(ring, 2))
    return np.asarray(shapely.remove_repeated_points(shapely.polygons(outlines, indices=face_of_ring)))
