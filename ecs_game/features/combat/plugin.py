"""The feature "combat"."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.core.world import World
from ecs_game.features.combat.melee import Dashing, run_dashes, start_dashes, swing_weapons
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.combat.shooting import fire_shots, move_projectiles
from ecs_game.features.combat.summoning import Minion, summon_minions
from ecs_game.features.combat.weapons import Weapon, WeaponType, WeaponUsed
from ecs_game.features.tiles.terrain import TerrainCleared

NEEDS = ("health", "mana", "spawning")


def plugin(app: App) -> None:
    app.add_component(Weapon, Dashing, Minion)
    app.add_table(Projectile)
    app.add_content_type("weapon", WeaponType)
    app.add_system(run_dashes, Phase.ACT)
    app.add_system(move_projectiles, Phase.ACT)
    app.on(WeaponUsed, fire_shots)
    app.on(WeaponUsed, swing_weapons)
    app.on(WeaponUsed, start_dashes)
    app.on(WeaponUsed, summon_minions)
    app.on(TerrainCleared, _clear_tables)


def _clear_tables(world: World, event: TerrainCleared) -> None:
    world.table(Projectile).clear()
