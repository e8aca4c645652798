"""The games as text, for a terminal, a pipe or a screen reader."""
