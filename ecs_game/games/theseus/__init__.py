"""Theseus: a top-down action game in the labyrinth under Crete."""
