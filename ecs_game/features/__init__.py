"""The engine's own components and systems, one topic to a file. Private."""
