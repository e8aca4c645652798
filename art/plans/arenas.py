"""The single rooms: one for endless waves and one for duels."""

from art.plans.plan import Plan
from ecs_game.games.theseus.dressing import Ground

PAVED, WALL, POOL = Ground.PAVED, Ground.WALL, Ground.POOL


def arena() -> Plan:
    """Each piece of cover can be circled, so a crowd never corners the player."""
    level = Plan("The Bull Court", "hall", 56, 40, seed=2)
    level.box(2, 4, 53, 37, cut=3)
    level.box(22, 15, 34, 25, PAVED, cut=2)
    level.path(3, (6, 20), (50, 20), ground=PAVED)
    level.path(3, (28, 7), (28, 33), ground=PAVED)
    level.emblem(28, 20)
    level.columns(*((x, y) for x in (20, 36) for y in (14, 25)))
    for left in (10, 41):
        level.box(left, 10, left + 4, 14, WALL)
        level.box(left, 27, left + 4, 30, POOL)
    level.monuments((23, 4), (32, 4))
    level.monuments((22, 31), (33, 31), kind=1)
    level.obstacles((2, 7), (3, 7), (53, 7), (2, 34), (53, 34), (53, 33))
    level.relics((7, 23), (45, 16), (15, 34))
    level.put("brazier", (2, 20), (53, 20), (14, 37), (28, 37), (42, 37))
    level.put("start", (28, 20))
    return level


def duel() -> Plan:
    """The floor is the same from left and right, and from top and bottom."""
    level = Plan("The Serpent's Ring", "scales", 36, 19, seed=4)
    level.box(1, 3, 34, 17)
    level.box(2, 9, 33, 11, PAVED)
    level.box(14, 7, 21, 13, PAVED, cut=1)
    level.box(16, 9, 19, 11, POOL)
    level.columns((12, 6), (23, 6), (12, 13), (23, 13))
    # These stop a shot fired straight from one of the first two starts at the other.
    level.box(7, 9, 8, 11, WALL)
    level.box(27, 9, 28, 11, WALL)
    level.obstacles((1, 3), (34, 3), (1, 17), (34, 17))
    level.put("start", (3, 10), (32, 10), (7, 4), (28, 16), (28, 4), (7, 16))
    return level
