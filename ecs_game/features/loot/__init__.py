"""What the dead leave behind."""
