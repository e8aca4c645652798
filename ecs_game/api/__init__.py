"""The headless API, for games, mods and scripts. It never imports Arcade.

The window's half is `ecs_game.api.view`.
"""

from ecs_game.assembly import create_app
from ecs_game.content.editing import ContentEditor, after_content
from ecs_game.content.files import read_text
from ecs_game.content.maps import LoadedMap, load_map, paint_scenery
from ecs_game.content.shipped import shipped_folder
from ecs_game.core.adapters import EnvAdapter
from ecs_game.core.app import App, Plugin
from ecs_game.core.capturing import CapturedEntity, capture_entity, restore_entity
from ecs_game.core.catalog import Catalog, Prototype, ref
from ecs_game.core.clock import TICK, TICK_RATE, to_ticks
from ecs_game.core.commands import Command
from ecs_game.core.declarations import component, resource, table
from ecs_game.core.errors import InputError, UsageError, suggest
from ecs_game.core.hierarchy import ChildOf
from ecs_game.core.kernels import kernel
from ecs_game.core.layout import Columns, Rows
from ecs_game.core.modes import (
    Checkpoint,
    Controller,
    Mode,
    Outcome,
    Score,
    Scoring,
    Setup,
)
from ecs_game.core.names import name_code, name_of
from ecs_game.core.options import FloatRange, Option
from ecs_game.core.overlays import close_overlay, open_overlay, overlays_open
from ecs_game.core.parallel import prange
from ecs_game.core.players import make_players
from ecs_game.core.recording import Recording
from ecs_game.core.replay import Replay
from ecs_game.core.schedule import Phase
from ecs_game.core.schema import AssetId, Count, Entity, EntityId, NonNegative, Positive, Share
from ecs_game.core.simulation import Simulation, new_seed
from ecs_game.core.skills import Skill
from ecs_game.core.tables import Table
from ecs_game.core.world import World
from ecs_game.difficulties import DIFFICULTIES
from ecs_game.features.ai.attacks import WindUpStarted
from ecs_game.features.ai.behaviours import Attack, Behaviour, BehaviourId, BehaviourPhase
from ecs_game.features.ai.scaling import Scaling
from ecs_game.features.ai.thinking import AI, Mood, Prey
from ecs_game.features.appearance.sprites import (
    Clip,
    Colour,
    FontType,
    Light,
    Sprite,
    SpriteId,
    SpriteType,
    play_clip,
)
from ecs_game.features.appearance.styles import DrawOrder, Facing, Scale, Tint
from ecs_game.features.audio.sounds import MusicId, SoundId
from ecs_game.features.bodies.indexing import shared_index
from ecs_game.features.bodies.movement import Body, Condition, Movement, Owner, Player
from ecs_game.features.combat.melee import Crashed, Dashing
from ecs_game.features.combat.projectiles import Projectile
from ecs_game.features.combat.shooting import Arced, ShotEnded
from ecs_game.features.combat.summoning import Minion
from ecs_game.features.combat.targeting import enemies_near
from ecs_game.features.combat.weapons import (
    Dash,
    Shot,
    Summon,
    Swing,
    Weapon,
    WeaponId,
    WeaponType,
    WeaponUsed,
    can_use_weapon,
    use_weapon,
)
from ecs_game.features.health.hits import Damage, Damaged, Died, Health, Hit
from ecs_game.features.health.status import StatusId, StatusType, cure, statuses
from ecs_game.features.interface.content import Game, HelpPage, InputAction
from ecs_game.features.levels.level import Level, Placement, enter_level
from ecs_game.features.levels.scenery import Decal, Scenery, SceneryLayer, TileArt
from ecs_game.features.loot.splitting import Splits
from ecs_game.features.loot.tables import Drop, Dropped, Loot, LootId, LootTable, drop_loot
from ecs_game.features.mana.regeneration import Mana
from ecs_game.features.navigation.flow_fields import FlowField, flow_field
from ecs_game.features.navigation.pathfinding import Pathfinder
from ecs_game.features.navigation.seeking import Seek
from ecs_game.features.physics.settings import PhysicsSettings
from ecs_game.features.powerups.collecting import Collected, Collector, PowerUp, would_collect
from ecs_game.features.rigid_bodies.characters import CharacterController
from ecs_game.features.rigid_bodies.components import Collider, RigidBody
from ecs_game.features.rigid_bodies.contacts import Collided, Contact, Separated
from ecs_game.features.rigid_bodies.impulses import apply_impulse
from ecs_game.features.rigid_bodies.joints import Joint, JointBroke, joint_anchors
from ecs_game.features.rigid_bodies.queries import (
    CastHit,
    point_query,
    ray_cast,
    shape_cast,
    shape_query,
)
from ecs_game.features.selection import FEATURES
from ecs_game.features.spatial.index import (
    SpatialIndex,
    list_rows_near,
    nearest_row,
    rows_in_box,
    rows_near,
    shortest_offset,
    spatial_index,
)
from ecs_game.features.spatial.motion import Kinematic
from ecs_game.features.spatial.position import Position, Rotation, Velocity
from ecs_game.features.spawning.prototypes import Kind, Spawned, kinds_with, spawn, spawn_batch
from ecs_game.features.spawning.spawners import Spawner
from ecs_game.features.spawning.spots import spots_around
from ecs_game.features.tiles.terrain import LOW, OPEN, TILE, WALL, Terrain, Tile
from ecs_game.net.leaderboard.local import enter_scores
from ecs_game.standalone import run
from ecs_game.storage.documents import Document
from ecs_game.storage.folders import user_folder
from ecs_game.storage.saves import SaveSlot
from ecs_game.storage.writing import write_atomically

__all__ = [
    "AI",
    "DIFFICULTIES",
    "FEATURES",
    "LOW",
    "OPEN",
    "TICK",
    "TICK_RATE",
    "TILE",
    "WALL",
    "App",
    "Arced",
    "AssetId",
    "Attack",
    "Behaviour",
    "BehaviourId",
    "BehaviourPhase",
    "Body",
    "CapturedEntity",
    "CastHit",
    "Catalog",
    "CharacterController",
    "Checkpoint",
    "ChildOf",
    "Clip",
    "Collected",
    "Collector",
    "Collided",
    "Collider",
    "Colour",
    "Columns",
    "Command",
    "Condition",
    "Contact",
    "ContentEditor",
    "Controller",
    "Count",
    "Crashed",
    "Damage",
    "Damaged",
    "Dash",
    "Dashing",
    "Decal",
    "Died",
    "Document",
    "DrawOrder",
    "Drop",
    "Dropped",
    "Entity",
    "EntityId",
    "EnvAdapter",
    "Facing",
    "FloatRange",
    "FlowField",
    "FontType",
    "Game",
    "Health",
    "HelpPage",
    "Hit",
    "InputAction",
    "InputError",
    "Joint",
    "JointBroke",
    "Kind",
    "Kinematic",
    "Level",
    "Light",
    "LoadedMap",
    "Loot",
    "LootId",
    "LootTable",
    "Mana",
    "Minion",
    "Mode",
    "Mood",
    "Movement",
    "MusicId",
    "NonNegative",
    "Option",
    "Outcome",
    "Owner",
    "Pathfinder",
    "Phase",
    "PhysicsSettings",
    "Placement",
    "Player",
    "Plugin",
    "Position",
    "Positive",
    "PowerUp",
    "Prey",
    "Projectile",
    "Prototype",
    "Recording",
    "Replay",
    "RigidBody",
    "Rotation",
    "Rows",
    "SaveSlot",
    "Scale",
    "Scaling",
    "Scenery",
    "SceneryLayer",
    "Score",
    "Scoring",
    "Seek",
    "Separated",
    "Setup",
    "Share",
    "Shot",
    "ShotEnded",
    "Simulation",
    "Skill",
    "SoundId",
    "SpatialIndex",
    "Spawned",
    "Spawner",
    "Splits",
    "Sprite",
    "SpriteId",
    "SpriteType",
    "StatusId",
    "StatusType",
    "Summon",
    "Swing",
    "Table",
    "Terrain",
    "Tile",
    "TileArt",
    "Tint",
    "UsageError",
    "Velocity",
    "Weapon",
    "WeaponId",
    "WeaponType",
    "WeaponUsed",
    "WindUpStarted",
    "World",
    "after_content",
    "apply_impulse",
    "can_use_weapon",
    "capture_entity",
    "close_overlay",
    "component",
    "create_app",
    "cure",
    "drop_loot",
    "enemies_near",
    "enter_level",
    "enter_scores",
    "flow_field",
    "joint_anchors",
    "kernel",
    "kinds_with",
    "list_rows_near",
    "load_map",
    "make_players",
    "name_code",
    "name_of",
    "nearest_row",
    "new_seed",
    "open_overlay",
    "overlays_open",
    "paint_scenery",
    "play_clip",
    "point_query",
    "prange",
    "ray_cast",
    "read_text",
    "ref",
    "resource",
    "restore_entity",
    "rows_in_box",
    "rows_near",
    "run",
    "shape_cast",
    "shape_query",
    "shared_index",
    "shipped_folder",
    "shortest_offset",
    "spatial_index",
    "spawn",
    "spawn_batch",
    "spots_around",
    "statuses",
    "suggest",
    "table",
    "to_ticks",
    "use_weapon",
    "user_folder",
    "would_collect",
    "write_atomically",
]
