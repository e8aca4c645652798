"""The boons of the gods, which the Descent and the Horde share."""
