"""The desktop program: it opens the window, assembles the other groups, and runs frames."""
