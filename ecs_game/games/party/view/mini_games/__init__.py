"""The view of each mini game."""
