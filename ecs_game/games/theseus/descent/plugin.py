"""Adds the Descent's content and rules."""

from ecs_game.api import App, Collided, Damaged, Phase, Spawned, WeaponUsed
from ecs_game.games.theseus.areas import AreaStruck
from ecs_game.games.theseus.boons.effects import GoldFound
from ecs_game.games.theseus.descent import (
    chronicle,
    dealing,
    fights,
    heroes,
    props,
    rules,
    slams,
    state,
    traps,
)
from ecs_game.games.theseus.descent.layout import Layout


def add_descent(app: App, modes: tuple[str, ...]) -> None:
    _add_content_types(app)
    app.add_component(state.Door, state.Ware, heroes.Undecided)
    app.add_component(props.Prop, traps.Crushes, traps.Swings, slams.Flung)
    app.add_resource(state.Descent, Layout)

    app.add_system(dealing.use_fixtures, Phase.INPUT, modes=modes)
    app.add_system(fights.judge_room, Phase.FINISH, modes=modes, every=fights.JUDGE_EVERY)
    app.add_system(dealing.open_doors, Phase.FINISH, modes=modes, every=fights.JUDGE_EVERY)
    app.on(Spawned, fights.greet_enemy, modes=modes)
    app.on(Damaged, fights.note_damage, modes=modes)
    app.on(GoldFound, dealing.bank_gold, modes=modes)

    app.add_system(traps.swing_blades, Phase.THINK, modes=modes, every=traps.SWING_EVERY)
    app.add_system(props.shoot_props, Phase.ACT, modes=modes, every=props.SWEEP_EVERY)
    app.add_system(
        slams.fling_enemies,
        Phase.RESOLVE,
        modes=modes,
        after="theseus:apply_guards",
        before="daedalus:apply_damage",
    )
    app.on(WeaponUsed, props.swing_at_props, modes=modes)
    app.on(AreaStruck, props.blast_props, modes=modes)
    app.on(Collided, slams.collide, modes=modes)
    app.add_overlay(
        "hero",
        "ecs_game.games.theseus.view.heroes:HeroChoice",
        when=heroes.is_undecided,
        on_answer=heroes.choose_hero,
        bot=heroes.bots_hero,
        modes=modes,
    )


def _add_content_types(app: App) -> None:
    app.add_content_type("descent", rules.DescentRules)
    app.add_content_type("region", rules.Region)
    app.add_content_type("room", rules.RoomType)
    app.add_content_type("piece", rules.Piece)
    app.add_content_type("reward", rules.Reward)
    app.add_content_type("hero", rules.HeroType)
    app.add_content_type("hardship", rules.Hardship)
    app.add_content_type("achievement", chronicle.Achievement)
    app.add_content_type("bestiary", chronicle.BestiaryEntry)
    app.add_content_type("remark", chronicle.Remark)
