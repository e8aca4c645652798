"""Turns polygons, lines and circles into triangles, many at once. Needs no window."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ecs_game.core.errors import UsageError

Mesh = NDArray[np.float32]
"""A row for each corner of each triangle: x, y, u, v, outer, inner, red, green, blue and alpha.

A px is covered where the length of (u, v) is between inner and outer.
"""
Floats = NDArray[np.float64]

MAX_CONCAVE_POINTS = 2048
_MAX_CROSSINGS = 2048  # heights at which the edges of one polygon cross
_MITRE_LIMIT = 3.0  # times half the width; a sharper corner is left blunt
_FAR = 1e9
_QUAD = [0, 1, 2, 1, 3, 2]  # from the corners: start left, start right, end left, end right
_SQUARE = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float64)[_QUAD]


class Pen(NamedTuple):
    pixel: float
    """The side of one px of the target. No line is thinner."""
    antialiases: bool

    def polygons(self, shapes: Floats, colours: Floats, width: float) -> list[Mesh]:
        """`shapes` is (n, points, 2), and `colours` (n, 4). With no width they are filled."""
        if width > 0:
            return [self.strokes(shapes, colours, width, closed=True)]
        if shapes.shape[1] < 3:
            return []
        convex, corners = _are_convex(shapes), np.arange(1, shapes.shape[1] - 1)
        fan = np.column_stack((0 * corners, corners, corners + 1)).ravel()
        if convex.all():
            meshes = [_mesh(shapes[:, fan], colours)]
        else:
            meshes = [
                _mesh((shape[fan] if is_convex else _trapezoids(shape.tobytes()))[None], rgba[None])
                for shape, rgba, is_convex in zip(shapes, colours, convex, strict=True)
            ]
        # A hairline softens the edge. It would show through a translucent fill.
        if self.antialiases and (opaque := colours[:, 3] == 1).any():
            meshes.append(self.strokes(shapes[opaque], colours[opaque], 0, closed=True))
        return meshes

    def strokes(self, paths: Floats, colours: Floats, width: float, *, closed: bool) -> Mesh:
        """`paths` is (n, points, 2). Corners are mitred, so that no px is covered twice."""
        starts, ends = (paths, np.roll(paths, -1, 1)) if closed else (paths[:, :-1], paths[:, 1:])
        along = ends - starts
        along /= np.hypot(along[..., :1], along[..., 1:]).clip(1e-12)
        normals = along[..., ::-1] * (-1, 1)
        at_start = at_end = normals
        if normals.shape[1] > 1:
            before, after = np.roll(normals, 1, 1), np.roll(normals, -1, 1)
            if not closed:
                before[:, 0], after[:, -1] = 0, 0
            at_start, at_end = _mitre(normals, before), _mitre(normals, after)
        half = max(width, self.pixel) / 2
        reach = half + self.pixel * self.antialiases
        left, right = at_start * reach, at_end * reach
        corners = np.stack((starts - left, starts + left, ends - right, ends + right), 2)
        mesh = _mesh(corners[:, :, _QUAD].reshape(len(paths), 6 * starts.shape[1], 2), colours)
        if self.antialiases:
            mesh.reshape(-1, 6, mesh.shape[1])[..., 2] = _SQUARE[:, 0] * reach
            mesh[:, 4] = half
        return mesh

    def circles(self, centres: Floats, radii: Floats, colours: Floats, width: float) -> Mesh:
        """With a width, they are rings that lie inside the radius."""
        offsets = _SQUARE * (radii.clip(0) + self.pixel)[:, None, None]
        mesh = _mesh(centres[:, None] + offsets, colours)
        mesh[:, 2:4], mesh[:, 4] = (
            offsets.reshape(-1, 2),
            np.where(radii > 0, radii, -_FAR).repeat(6),
        )
        if width > 0:
            mesh[:, 5] = mesh[:, 4] - max(width, self.pixel)
        return mesh


def as_points(values: ArrayLike, shape: tuple[int, ...], form: str) -> Floats:
    """Returns an array of this shape, in which -1 is any length. Raises UsageError otherwise."""
    try:
        points = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        raise UsageError(f"pass {form}, as numbers in rows of one length") from None
    if points.size == 0:
        return np.zeros([max(0, length) for length in shape])
    if points.ndim != len(shape) or any(
        wanted not in (-1, given) for wanted, given in zip(shape, points.shape, strict=True)
    ):
        raise UsageError(f"pass {form}, and not an array of the shape {points.shape}")
    return points


def as_colours(values: Any, count: int) -> Floats:
    """Returns (count, 4) from 0 to 1, given one colour or one for each. Raises UsageError."""
    given = np.asarray(values)
    is_shaped = given.shape[:-1] in ((), (count,)) and given.shape[-1:] in ((3,), (4,))
    if given.dtype.kind not in "iuf" or not (is_shaped or given.size == count == 0):
        raise UsageError(f"pass one colour as (red, green, blue), or {count} of them in rows")
    colours = np.ones((count, 4))
    if count:
        colours[:, : given.shape[-1]] = given / 255
    return colours


def _mesh(points: Floats, colours: Floats) -> Mesh:
    """From (n, corners, 2) and (n, 4), all covered."""
    mesh = np.empty((*points.shape[:2], 10), np.float32)
    mesh[..., :2], mesh[..., 2:6], mesh[..., 6:] = points, (0, 0, _FAR, -_FAR), colours[:, None]
    return mesh.reshape(-1, 10)


def _mitre(normals: Floats, neighbours: Floats) -> Floats:
    agreement = 1 + (normals * neighbours).sum(axis=-1, keepdims=True)
    is_sharp = agreement < 2 / _MITRE_LIMIT**2
    return np.where(is_sharp, normals, (normals + neighbours) / agreement.clip(1e-12))


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _are_convex(shapes: Floats) -> NDArray[np.bool_]:
    """All corners turn one way, and once round: a pentagram's turn one way too."""
    edges = np.roll(shapes, -1, 1) - shapes
    following = np.roll(edges, -1, 1)
    turns = np.arctan2(_cross(edges, following), (edges * following).sum(axis=2))
    # A repeated point would hide the turn at its corner.
    is_plain = np.all(edges.any(axis=2), axis=1)
    convex: NDArray[np.bool_] = is_plain & (np.abs(turns).sum(axis=1) < 2 * np.pi + 1e-6)
    return convex


@lru_cache(64)
def _trapezoids(outline: bytes) -> Floats:
    """Cuts a polygon at the height of each corner and crossing, and fills by the even-odd rule."""
    starts = np.frombuffer(outline).reshape(-1, 2)
    if len(starts) > MAX_CONCAVE_POINTS:
        raise UsageError(f"a concave polygon has at most {MAX_CONCAVE_POINTS:,} points; split it")
    if not np.isfinite(starts).all():
        return np.zeros((0, 2))
    ends = np.roll(starts, -1, 0)
    heights = np.unique(np.concatenate((starts[:, 1], _crossing_heights(starts, ends - starts))))
    low, high = np.minimum(starts[:, 1], ends[:, 1]), np.maximum(starts[:, 1], ends[:, 1])
    bands, edges = np.nonzero((low <= heights[:-1, None]) & (heights[1:, None] <= high))
    ys = np.column_stack((heights[bands], heights[bands + 1]))
    (x, y), (across, down) = starts[edges].T, (ends - starts)[edges].T
    xs = x[:, None] + (ys - y[:, None]) / down[:, None] * across[:, None]
    sides = np.stack((xs, ys), 2)[np.lexsort((xs.sum(axis=1), bands))]
    corners: Floats = sides.reshape(-1, 4, 2)[:, _QUAD].reshape(-1, 2)
    return corners


def _crossing_heights(starts: Floats, edges: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        along = _cross(starts[None] - starts[:, None], edges[None]) / _cross(
            edges[:, None], edges[None]
        )
    inside = (along > 1e-9) & (along < 1 - 1e-9)
    first, second = np.nonzero(np.triu(inside & inside.T))
    if len(first) > _MAX_CROSSINGS:
        raise UsageError(f"a polygon crosses itself at most {_MAX_CROSSINGS:,} times; split it")
    heights: Floats = starts[first, 1] + along[first, second] * edges[first, 1]
    return heights
