"""Walking by a seat's commands."""
