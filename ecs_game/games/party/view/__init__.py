"""The window's half of Dice Party."""
