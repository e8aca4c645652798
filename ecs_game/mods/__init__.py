"""Mods: their manifests, where they are found, the order they load in, and their code."""
