"""The window: drawing, input, sound and screens. Private; see `ecs_game.api.view`."""

import os

# Or pyglet follows every GL call with an error check. It reads this when it is first imported.
os.environ.setdefault("PYGLET_DEBUG_GL", "0")
