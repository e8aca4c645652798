"""The engine's own plugin. Its systems are listed here in the order that they run."""

from ecs_game.core.app import App
from ecs_game.core.schedule import Phase
from ecs_game.features import (
    ai,
    appearance,
    attacks,
    behaviours,
    damage,
    health,
    levels,
    loot,
    mana,
    melee,
    movement,
    physics,
    players,
    powerups,
    presentation,
    projectiles,
    seeking,
    shooting,
    sounds,
    spawning,
    status,
    summoning,
    terrain,
    weapons,
)


def plugin(app: App) -> None:
    _add_state(app)
    _add_systems(app)
    _add_handlers(app)
    app.add_content_type("sprite", appearance.SpriteType)
    app.add_content_type("voice", appearance.Voice)
    app.add_content_type("status", status.StatusType)
    app.add_content_type("weapon", weapons.WeaponType)
    app.add_content_type("behaviour", behaviours.Behaviour)
    app.add_content_type("loot", loot.LootTable)
    app.add_content_type("action", presentation.InputAction)
    app.add_content_type("game", presentation.Game)
    sounds.add_sound_types(app)


def _add_state(app: App) -> None:
    app.add_component(movement.Position, movement.Velocity, movement.Body, movement.Movement)
    app.add_component(health.Health, health.Condition, mana.Mana, weapons.Weapon, melee.Dashing)
    app.add_component(ai.AI, ai.Prey, seeking.Seek, summoning.Minion, movement.Player)
    app.add_component(spawning.Kind, spawning.Spawner, spawning.Splits, loot.Loot)
    app.add_component(powerups.PowerUp, powerups.Collector)
    app.add_component(terrain.Tile, appearance.Sprite, appearance.Light)
    app.add_table(projectiles.Projectile, health.Hit, status.Affliction)
    app.add_resource(terrain.Terrain, levels.Level, levels.Scenery)
    app.add_resource(physics.PhysicsSettings, spawning.Scaling)


def _add_systems(app: App) -> None:
    app.add_system(terrain.stamp_tiles, Phase.INPUT)
    app.add_system(players.steer_players, Phase.INPUT)
    app.add_system(attacks.run_behaviours, Phase.THINK)
    app.add_system(seeking.follow_flow_fields, Phase.THINK)
    app.add_system(physics.push_bodies, Phase.MOVE)
    app.add_system(physics.step_physics, Phase.MOVE)
    app.add_system(physics.read_bodies, Phase.MOVE)
    app.add_system(melee.run_dashes, Phase.ACT)
    app.add_system(shooting.move_projectiles, Phase.ACT)
    app.add_system(powerups.collect_power_ups, Phase.ACT)
    app.add_system(mana.regenerate_mana, Phase.ACT)
    app.add_system(status.pulse_statuses, Phase.RESOLVE)
    app.add_system(damage.apply_damage, Phase.RESOLVE)
    app.add_system(status.update_conditions, Phase.RESOLVE)
    app.add_system(damage.bury_the_dead, Phase.RESOLVE)
    app.add_system(spawning.run_spawners, Phase.FINISH)


def _add_handlers(app: App) -> None:
    app.on(health.Damage, health.queue_damage)
    app.on(health.Died, spawning.split_the_dead)
    app.on(health.Died, loot.loot_the_dead)
    app.on(loot.Dropped, powerups.delay_pickup)
    app.on(spawning.Spawned, attacks.scale_creatures)
    app.on(weapons.WeaponUsed, shooting.fire_shots)
    app.on(weapons.WeaponUsed, melee.swing_weapons)
    app.on(weapons.WeaponUsed, melee.start_dashes)
    app.on(weapons.WeaponUsed, summoning.summon_minions)
