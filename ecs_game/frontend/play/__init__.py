"""A run in the window: its clock, its views, saving and scores."""
