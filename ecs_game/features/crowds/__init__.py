"""A solver for tens of thousands of small bodies, beside pymunk."""
