"""The mini games. Each is a plugin, written with `ecs_game.games.party.api` as a mod's would be."""

from ecs_game.games.party.mini_games import (
    balloons,
    barrels,
    fireflies,
    football,
    meadow,
    rafts,
    sweeper,
    tubs,
    watch,
)

PLUGINS = tuple(
    game.plugin
    for game in (tubs, balloons, fireflies, football, meadow, rafts, barrels, watch, sweeper)
)
