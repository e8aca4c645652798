"""What the space holds for each row. Where the columns differ from it, a system changed them."""

import numpy as np

from ecs_game.core.names import name_code
from ecs_game.features.rigid_bodies.structs import floats, ints, record_type

DYNAMIC, KINEMATIC, STATIC = (name_code(kind) for kind in ("dynamic", "kinematic", "static"))

MIRROR = record_type(
    **ints("entity address revision kind"),
    **floats("mass moment x y angle speed_x speed_y move_x move_y"),
    fixed_rotation=np.bool_,
    one_way=np.bool_,
    has_bounce=np.bool_,
    is_character=np.bool_,
    is_dropping=np.bool_,
    is_squeezed=np.bool_,
)
"""`move_x` and `move_y` are its travel in this step. `is_dropping` passes one-way colliders, and
`is_squeezed` says that it is sunk deep into something that cannot give way."""
