"""Sounds, music and instruments as content."""
