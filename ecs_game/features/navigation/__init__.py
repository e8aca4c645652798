"""Pathfinding, flow fields, and walking toward an entity."""
