"""Weapons: shots, swings, dashes and summons."""
