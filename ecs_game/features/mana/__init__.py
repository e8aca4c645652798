"""Mana, which spells spend and time restores."""
