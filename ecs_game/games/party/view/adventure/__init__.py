"""The window's half of the Adventure."""
