"""Creatures that hunt and attack, as their `[behaviour]` says."""
