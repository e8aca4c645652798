"""The window's half of Theseus. It only reads the world."""
