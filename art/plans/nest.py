"""Stage 1. Caves wind through a ruin; the route climbs, falls and climbs again to the lair."""

from art.plans.plan import Plan
from ecs_game.games.theseus.dressing import Ground

PAVED, WALL, POOL = Ground.PAVED, Ground.WALL, Ground.POOL


def plan() -> Plan:
    level = Plan("The Nest", "nest", 175, 75, seed=3)
    for part in (_threshold, _west, _middle, _east, _lair):
        part(level)
    return level


def _threshold(level: Plan) -> None:
    level.box(4, 32, 21, 43, cut=2)
    level.box(6, 35, 14, 41, PAVED)
    level.path(3, (14, 38), (27, 38), ground=PAVED)
    level.emblem(9, 38)
    level.columns((7, 33), (13, 33), (7, 41), (13, 41))
    level.box(16, 42, 18, 43, POOL)
    level.box(17, 41, 18, 42, POOL)
    level.obstacles((4, 34), (4, 41), (5, 41))
    level.put("start", (9, 38))
    level.put("chest", (17, 32))
    level.put("brazier", (20, 35), (20, 40))
    level.sign(
        11,
        35,
        "I hold the other end of the thread, Theseus. Walk with {walk} and run with {sprint}. "
        "That chest is my gift: open it with {interact}.",
    )


def _west(level: Plan) -> None:
    # The first fork, and the first slimes.
    level.cave(34, 38, 8, 7)
    level.path(3, (26, 38), (30, 38), ground=PAVED)
    level.monuments((37, 36), kind=1)
    level.put("slime", (35, 34), (36, 42))
    level.sign(
        28,
        35,
        "Something wet moves ahead. Cast at it with {shoot}, or cut it with {melee}. "
        "Mana comes back by itself. Blood does not.",
    )

    # North: a mossy hollow, with a burial chamber behind it.
    level.path(4, (34, 33), (34, 26), (28, 26), (28, 20))
    level.cave(31, 14, 11, 7)
    level.cave(32, 12, 4, 2.4, POOL)
    level.obstacles((24, 11), (25, 10), (38, 18))
    level.put("slime", (26, 16), (37, 15), (33, 18))
    level.path(3, (22, 15), (16, 15), (16, 20), (9, 20), (9, 14))
    level.box(4, 6, 13, 13)
    level.box(6, 7, 11, 12, PAVED)
    level.columns((5, 8), (12, 8))
    level.relics((7, 10))
    level.put("chest", (8, 6))
    level.put("big_slime", (10, 9))

    # South: a longer way round, through the bone pit.
    level.path(4, (32, 43), (32, 51), (24, 51), (24, 57))
    level.cave(22, 63, 13, 7)
    level.cave(22, 65, 3, 2, WALL)
    level.relics((13, 61), (27, 65), (18, 58))
    level.obstacles((15, 67), (30, 59))
    level.put("slime", (28, 62), (17, 62))
    level.put("lizard", (13, 65))
    level.put("chest", (11, 63))
    level.path(4, (33, 64), (42, 64), (42, 68), (54, 68), (54, 60))
    level.cave(54, 56, 8, 6)
    level.cave(57, 56, 3, 2.2, POOL)
    level.put("slime", (50, 55), (47, 68))
    level.path(3, (52, 52), (52, 44), (48, 44), (48, 32), (56, 32), (56, 22))

    # Both ways meet in the colonnade.
    level.path(4, (40, 13), (50, 13))
    level.box(49, 7, 74, 22, cut=2)
    level.box(52, 12, 71, 17, PAVED)
    level.columns(*((x, y) for x in (54, 59, 64, 69) for y in (10, 18) if (x, y) != (64, 18)))
    level.obstacles((64, 19), (66, 21), (51, 7))
    level.emblem(62, 14)
    level.put("lizard", (67, 9), (70, 15))
    level.put("slime", (57, 15), (61, 20), (48, 37))
    level.sign(
        51,
        10,
        "Rock lizards spit where you stand, so do not stand. Choose a spell with {spells}: "
        "lightning leaps through a crowd, and frost holds one still.",
    )


def _middle(level: Plan) -> None:
    # An acid lake with a shore on each side. Lizards spit across it.
    level.path(4, (70, 22), (70, 28), (74, 28), (74, 34))
    level.cave(78, 43, 16, 11)
    level.cave(77, 44, 7.5, 4, POOL)
    level.cave(81, 45, 4.5, 3.4, POOL)
    level.box(76, 35, 78, 44, PAVED)
    level.columns((74, 38), (80, 38))
    level.obstacles((62, 44), (62, 45), (93, 44), (93, 45), (83, 55))
    level.relics((67, 37))
    level.box(75, 40, 79, 44, PAVED)
    level.put("chest", (77, 44))
    level.put("lizard", (89, 41), (71, 50), (65, 42))
    level.put("big_slime", (83, 36))
    level.put("slime", (79, 51))

    # The hatchery.
    level.path(4, (76, 52), (76, 60), (70, 60), (70, 67), (88, 67))
    level.cave(99, 64, 13, 7.5)
    level.monuments((94, 61), (103, 61), (99, 67))
    level.obstacles((91, 60), (92, 68), (93, 69), (106, 68), (107, 67), (99, 59))
    level.put("big_slime", (99, 63), (107, 64))
    level.put("slime", (95, 66), (81, 67), (103, 66))
    level.put("lizard", (101, 60))

    # A spur off the lake, to a forgotten shrine.
    level.path(3, (86, 35), (86, 26), (82, 26), (82, 12), (88, 12))
    level.box(88, 6, 100, 17, cut=1)
    level.box(91, 9, 97, 15, PAVED)
    level.emblem(94, 12)
    level.put("brazier", (92, 6), (96, 6))
    level.put("chest", (94, 6))
    level.put("lizard", (98, 9), (97, 15))
    level.put("slime", (82, 19))


def _east(level: Plan) -> None:
    # What is left of Daedalus's own walls: four blocks, and many ways between them.
    level.path(4, (104, 58), (104, 49))
    level.box(100, 27, 124, 49)
    for left, top in ((104, 31), (114, 31), (104, 40), (114, 40)):
        level.box(left, top, left + 6, top + 5, WALL)
    level.box(100, 37, 104, 39, WALL)
    level.box(100, 31, 103, 36, WALL)
    level.box(121, 40, 124, 45, WALL)
    level.path(3, (112, 48), (112, 38), (122, 38), ground=PAVED)
    level.obstacles((100, 27), (100, 28), (100, 40))
    level.put("slime", (112, 43), (107, 38), (118, 28))
    level.put("lizard", (122, 34), (103, 28))
    level.put("big_slime", (112, 33))

    level.path(4, (123, 48), (130, 48), (130, 58))
    level.cave(132, 64, 12, 6.5)
    level.cave(129, 66, 4, 2.2, POOL)
    level.relics((135, 61))
    level.path(3, (142, 65), (150, 65), (150, 60), (158, 60))
    level.cave(162, 63, 8, 6.5)
    level.monuments((160, 65), kind=1)
    level.obstacles((166, 66), (165, 59))
    level.put("chest", (167, 62))
    level.put("big_slime", (163, 62))
    level.put("lizard", (137, 65))
    level.put("slime", (125, 62))

    # The last cave before the lair.
    level.path(4, (112, 27), (112, 18))
    level.cave(119, 13, 13, 7.5)
    level.cave(120, 12, 3, 2, WALL)
    level.cave(111, 11, 2.6, 1.8, POOL)
    level.put("big_slime", (126, 12), (117, 18))
    level.put("lizard", (124, 17), (116, 8))
    level.put("slime", (112, 16))
    level.path(3, (130, 12), (140, 12), (140, 8), (148, 8))
    level.cave(153, 10, 7, 4.5)
    level.relics((151, 10))
    level.put("chest", (157, 9))
    level.put("lizard", (153, 8))


def _lair(level: Plan) -> None:
    level.path(4, (127, 17), (127, 21), (133, 21), (133, 32))
    level.box(127, 16, 131, 19)
    level.box(129, 31, 136, 40)
    level.box(140, 27, 165, 44, cut=2)
    level.path(3, (133, 36), (146, 36), ground=PAVED)
    level.cave(153, 36, 7, 5, PAVED)
    level.path(3, (158, 36), (170, 36), ground=PAVED)
    level.emblem(153, 36)
    level.monuments((143, 28), (161, 28), (143, 42), (161, 42))
    level.relics((148, 29), (155, 42), (130, 38))
    level.put("brazier", (136, 33), (136, 39))
    level.sign(
        130,
        33,
        "The mother of the brood lies beyond. Keep clear of her claws, and watch her spit: "
        "wherever it lands, it hatches.",
    )
    level.gate("entry_gate", 139, 35, 37)
    level.put("giant_lizard", (156, 36))
    level.gate("exit_gate", 166, 35, 37)
    level.put("exit", (170, 36))
