"""Positions: plain movement, children that follow, and the spatial index."""
