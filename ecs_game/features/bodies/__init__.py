"""The components of things that have a size and can walk."""
