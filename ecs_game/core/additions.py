"""The shipped names that API 1 did not have. A mod of that API may use them for its own things."""

_COMPONENTS = {
    "daedalus": "CharacterController ChildOf Collider DrawOrder Facing Joint Kinematic Owner "
    "ParentPosition RigidBody Rotation Scale Tint",
    "theseus": "Build Bursts Crushes Dodge Door Elite Emits Fallen Flung Guard Hazard Heals Orbit "
    "Prop Reckless Swings Undecided Ware",
    "party": "Balloons Barrel Contestant Duck Firefly Flower Football Jumper Lantern Raft "
    "Searchlight Speller Spotlight Sweeper Thief",
}
_SECTIONS = (
    "font",
    "achievement area bestiary boon coop descent elite god hardship hero piece region remark "
    "reward room",
    "companion foe gear journey land skill spell",
    "carnival_board carnival_item carnival_rules carnival_square",
)
COMPONENTS_SINCE_API_2 = frozenset(
    f"{owner}:{name}" for owner, names in _COMPONENTS.items() for name in names.split()
)
SECTIONS_SINCE_API_2 = frozenset(" ".join(_SECTIONS).split())
