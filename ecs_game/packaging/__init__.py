"""Builds the folder that players run with no Python: of Daedalus, or of a game of one's own."""
