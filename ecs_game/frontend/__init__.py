"""The window: drawing, input, sound and screens. Private; see `ecs_game.api.view`."""

import pyglet

pyglet.options.debug_gl = False  # or every GL call is followed by an error check
