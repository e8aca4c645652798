"""Getting pictures onto the screen."""
