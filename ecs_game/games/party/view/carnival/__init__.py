"""The window's half of the Carnival."""
