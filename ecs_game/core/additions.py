"""The engine's names that API 1 did not have. A mod of that API may use them for its own things."""

_COMPONENTS = (
    *("CharacterController", "ChildOf", "Collider", "DrawOrder", "Facing", "Joint", "Kinematic"),
    *("Owner", "ParentPosition", "RigidBody", "Rotation", "Scale", "Tint"),
)
COMPONENTS_SINCE_API_2 = frozenset(f"daedalus:{name}" for name in _COMPONENTS)
SECTIONS_SINCE_API_2 = frozenset(("font",))
