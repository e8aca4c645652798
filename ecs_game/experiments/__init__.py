"""Headless experiments: sweeps, and environments for learning agents."""
