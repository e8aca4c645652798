"""Distances and sweeps between convex pieces, which Chipmunk lacks.

A piece is an array [n, 2] of points, clockwise on the screen. Each normal is the way out of the
second piece, towards the first.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ecs_game.core.kernels import subroutine

Points = NDArray[np.float64]
Measure = tuple[float, float, float, float, float]
"""A distance or a share of a move, then a normal and a point on the second piece: x and y."""

MISS = 2.0
"""The share of a move at which it hits nothing."""
_TOUCHING = 1e-7  # px
_MAX_ROUNDS = 24


@subroutine
def _widest_gap(one: Points, other: Points, x: float, y: float) -> Measure:
    """The edge of `other` that `one`, moved by (x, y), is furthest beyond, and its point there."""
    best = (-math.inf, 0.0, -1.0, 0.0, 0.0)
    for edge in range(len(other) if len(other) > 1 else 0):
        from_x, from_y = other[edge - 1, 0], other[edge - 1, 1]
        out_x, out_y = other[edge, 1] - from_y, from_x - other[edge, 0]
        length = math.sqrt(out_x * out_x + out_y * out_y)
        if length == 0:  # rounding, far from the origin
            continue
        out_x, out_y = out_x / length, out_y / length
        gap, deepest = math.inf, 0
        for corner in range(len(one)):
            beyond = (one[corner, 0] + x - from_x) * out_x + (one[corner, 1] + y - from_y) * out_y
            if beyond < gap:
                gap, deepest = beyond, corner
        if gap > best[0]:
            best = (gap, out_x, out_y, one[deepest, 0] + x, one[deepest, 1] + y)
    return best


@subroutine
def _nearest(one: Points, other: Points, x: float, y: float) -> Measure:
    """The corner of `one`, moved by (x, y), that is nearest to an edge of `other`.

    Returns the squared distance, the vector from the edge to the corner, and the edge's point.
    """
    best = (math.inf, 0.0, 0.0, 0.0, 0.0)
    for edge in range(len(other)):
        from_x, from_y = other[edge - 1, 0], other[edge - 1, 1]
        along_x, along_y = other[edge, 0] - from_x, other[edge, 1] - from_y
        squared_length = along_x * along_x + along_y * along_y
        for corner in range(len(one)):
            to_x, to_y = one[corner, 0] + x - from_x, one[corner, 1] + y - from_y
            share = (to_x * along_x + to_y * along_y) / squared_length if squared_length else 0.0
            share = min(max(share, 0.0), 1.0)
            to_x, to_y = to_x - share * along_x, to_y - share * along_y
            squared = to_x * to_x + to_y * to_y
            if squared < best[0]:
                best = (squared, to_x, to_y, from_x + share * along_x, from_y + share * along_y)
    return best


@subroutine
def distance(one: Points, other: Points, x: float, y: float) -> Measure:
    """From `other` to `one` moved by (x, y). It is below 0 by as much as they overlap."""
    gap, normal_x, normal_y, at_x, at_y = _widest_gap(one, other, x, y)
    at_x, at_y = at_x - max(gap, -1e300) * normal_x, at_y - max(gap, -1e300) * normal_y
    back, back_x, back_y, corner_x, corner_y = _widest_gap(other, one, -x, -y)
    if back > gap + _TOUCHING:
        gap, normal_x, normal_y, at_x, at_y = back, -back_x, -back_y, corner_x + x, corner_y + y
    if -math.inf < gap < -_TOUCHING:
        return gap, normal_x, normal_y, at_x, at_y
    squared, to_x, to_y, at_x, at_y = _nearest(one, other, x, y)
    back, back_x, back_y, edge_x, edge_y = _nearest(other, one, -x, -y)
    if back < squared:
        squared, to_x, to_y = back, -back_x, -back_y
        at_x, at_y = edge_x + back_x + x, edge_y + back_y + y
    length = math.sqrt(squared)
    if length > 100 * _TOUCHING:  # any nearer, and the direction is mostly rounding
        normal_x, normal_y = to_x / length, to_y / length
    return length, normal_x, normal_y, at_x, at_y


@subroutine
def cast(one: Points, other: Points, move_x: float, move_y: float, stop_at: float) -> Measure:
    """The share of a move at which `one` has come within `stop_at` of `other`, or `MISS`.

    The distance is a convex function of the share, so Newton's method never steps past it.
    """
    share, last_x, last_y = 0.0, 0.0, 0.0
    for _ in range(_MAX_ROUNDS):
        gap, normal_x, normal_y, at_x, at_y = distance(one, other, share * move_x, share * move_y)
        if share > 0 and abs(gap) <= 100 * _TOUCHING:  # where two sharp pieces touch, it has none
            normal_x, normal_y = last_x, last_y
        approach = -(move_x * normal_x + move_y * normal_y)
        if approach <= _TOUCHING:
            break
        if gap - stop_at <= _TOUCHING:
            return share, normal_x, normal_y, at_x, at_y
        share, last_x, last_y = share + (gap - stop_at) / approach, normal_x, normal_y
        if share > 1:
            break
    return MISS, 0.0, 0.0, 0.0, 0.0
