"""Reads prototypes, maps and other assets from files. Private."""
