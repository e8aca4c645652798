"""Items that are picked up for a bonus."""
