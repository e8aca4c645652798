"""Online play in the window: the lobby, and a run that mirrors a server's."""
