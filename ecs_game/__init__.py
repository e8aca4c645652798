"""Daedalus. Programs and mods import `ecs_game.api`; every other module is private."""
