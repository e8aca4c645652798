"""Menus, text boxes and other widgets. They know no scene."""
