"""Health, damage, death and status effects."""
