"""Input actions and the launcher's cards as content."""
