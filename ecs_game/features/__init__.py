"""The engine's features: one folder each, whose `plugin.py` names the features that it needs."""
