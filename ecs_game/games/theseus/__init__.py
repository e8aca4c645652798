"""Theseus: a dungeon action game. It is a plugin like any mod, on the public API alone."""

from ecs_game.api import App, Collected, Damaged, Died, Phase, after_content, shipped_folder
from ecs_game.games.theseus import (
    bosses,
    carrying,
    derived,
    duel,
    endless,
    exploring,
    hero,
    horde,
    props,
    rules,
    story,
    tally,
)
from ecs_game.games.theseus.modes import DUEL, ENDLESS, HORDE, SOLO_MODES, STORY
from ecs_game.games.theseus.online import add_online


def plugin(app: App) -> None:
    app.add_assets(shipped_folder("resources/theseus"), shipped_folder("maps/theseus"))
    _add_content_types(app)
    _add_state(app)
    for mode in (STORY, ENDLESS, HORDE, DUEL):
        app.add_mode(mode)
    after_content(app, derived.offer_every_stage)
    after_content(app, derived.offer_every_spell)

    app.add_system(story.announce_first_stage, Phase.INPUT, modes=STORY.id)
    app.add_system(hero.wield_weapons, Phase.INPUT, modes=SOLO_MODES)
    app.add_system(props.use_props, Phase.INPUT, modes=SOLO_MODES)
    app.on(Collected, hero.count_power_up)
    app.on(Died, hero.fall)
    app.on(Died, tally.count_death, modes=SOLO_MODES)
    app.on(Died, bosses.announce_death, modes=SOLO_MODES)
    app.on(Damaged, tally.count_damage, modes=SOLO_MODES)
    app.on(props.Interacted, tally.count_chest, modes=SOLO_MODES)

    app.add_system(exploring.explore, Phase.FINISH, modes=STORY.id)
    app.add_system(bosses.run_fight, Phase.FINISH, modes=STORY.id)
    app.add_system(bosses.announce_phases, Phase.FINISH, modes=SOLO_MODES)
    app.add_system(story.judge_story, Phase.FINISH, modes=STORY.id)
    app.on(story.StoryStarted, story.remember_first_hero, modes=STORY.id)
    app.on(bosses.BossDefeated, story.count_boss, modes=STORY.id)

    app.add_system(endless.run_waves, Phase.FINISH, modes=ENDLESS.id)

    app.add_system(horde.run_horde, Phase.FINISH, modes=HORDE.id)
    app.on(Died, horde.reward_kills, modes=HORDE.id)
    app.on(Collected, horde.stack_power_up, modes=HORDE.id)

    app.add_system(duel.shoot_where_facing, Phase.INPUT, modes=DUEL.id)
    app.add_system(duel.judge_duel, Phase.FINISH, modes=DUEL.id)
    app.on(Died, duel.score_kill, modes=DUEL.id)
    add_online(app)


def _add_content_types(app: App) -> None:
    app.add_content_type("difficulty", rules.Difficulty)
    app.add_content_type("story", rules.StoryRules)
    app.add_content_type("stage", rules.Stage)
    app.add_content_type("cutscene", rules.CutsceneScript)
    app.add_content_type("spirit", rules.SpiritRules)
    app.add_content_type("endless", rules.EndlessRules)
    app.add_content_type("wave", rules.WaveCurve)
    app.add_content_type("horde", rules.HordeRules)
    app.add_content_type("duel", rules.DuelRules)


def _add_state(app: App) -> None:
    app.add_component(hero.Hero, hero.Start, bosses.Boss, duel.Duellist)
    app.add_component(props.Chest, props.Sign, props.Gate, props.Exit, props.Shrine)
    app.add_resource(tally.Tally, story.Story, bosses.Fight, exploring.Explored)
    app.add_resource(carrying.Arrival, bosses.BossPhases, endless.Endless, horde.Horde)
