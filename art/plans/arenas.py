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


def foundry() -> Plan:
    """Runnels of bronze stop the feet and not the shots, so it is an arena for long range."""
    level = Plan("The Casting Floor", "foundry", 36, 19, seed=6)
    level.box(1, 3, 34, 17, cut=1)
    level.box(14, 7, 21, 13, PAVED)
    for left in (9, 25):
        level.box(left, 7, left + 1, 13, POOL)
    level.box(17, 9, 18, 11, WALL)
    level.columns((5, 9), (30, 9))
    level.obstacles((1, 4), (34, 4), (1, 16), (34, 16))
    level.put("start", (3, 7), (32, 7), (13, 4), (22, 16), (22, 4), (13, 16))
    return level


def styx() -> Plan:
    """Tombs break every line of sight, so it is an arena for ambushes."""
    level = Plan("The Field of Tombs", "styx", 36, 19, seed=8)
    level.box(1, 3, 34, 17)
    level.box(2, 9, 33, 11, PAVED)
    for left in (5, 12, 21, 28):
        for top in (6, 12):
            level.box(left, top, left + 2, top + 2, WALL)
    level.box(17, 3, 18, 4, POOL)
    level.box(17, 16, 18, 17, POOL)
    level.put("start", (3, 4), (32, 4), (3, 16), (32, 16), (10, 10), (25, 10))
    return level
