"""Tools for developers: the F3 overlay, hot reloading and crash reports."""
