"""The games that ship with the engine, each a plugin on the public API. Private."""
