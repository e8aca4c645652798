"""Theseus: a dungeon action game. It is a plugin like any mod, on the public API alone."""

from functools import partial

from ecs_game.api import (
    App,
    Collected,
    Crashed,
    Damaged,
    Died,
    Phase,
    WeaponUsed,
    after_content,
    shipped_folder,
)
from ecs_game.games.theseus import (
    areas,
    bosses,
    carrying,
    coop,
    derived,
    dodging,
    duel,
    endless,
    experience,
    exploring,
    hero,
    horde,
    props,
    rules,
    story,
    tally,
    traits,
)
from ecs_game.games.theseus.boons.plugin import add_boons
from ecs_game.games.theseus.descent.plugin import add_descent
from ecs_game.games.theseus.modes import DESCENT, DUEL, ENDLESS, HORDE, SOLO_MODES, STORY
from ecs_game.games.theseus.online import add_online
from ecs_game.games.theseus.online.coop import DESCENT_ONLINE, ENDLESS_ONLINE

_DESCENTS = (DESCENT.id, DESCENT_ONLINE.id)
_AGAINST_MONSTERS = (*SOLO_MODES, *_DESCENTS, ENDLESS_ONLINE.id)


def plugin(app: App) -> None:
    app.add_assets(shipped_folder("resources/theseus"), shipped_folder("maps/theseus"))
    _add_content_types(app)
    _add_state(app)
    for mode in (DESCENT, STORY, ENDLESS, HORDE, DUEL):
        app.add_mode(mode)
    after_content(app, derived.offer_every_stage)
    after_content(app, derived.offer_every_spell)
    after_content(app, partial(derived.offer_every_hero, modes=_DESCENTS))
    after_content(app, derived.check_boons)

    app.add_system(story.announce_first_stage, Phase.INPUT, modes=STORY.id)
    app.add_system(hero.wield_weapons, Phase.INPUT, modes=(*SOLO_MODES, DESCENT.id))
    app.add_system(props.use_props, Phase.INPUT, modes=SOLO_MODES)
    app.on(Collected, hero.count_power_up)
    app.on(Died, hero.fall)
    app.on(Died, tally.count_death, modes=_AGAINST_MONSTERS)
    app.on(Died, bosses.announce_death, modes=_AGAINST_MONSTERS)
    app.on(Damaged, tally.count_damage, modes=_AGAINST_MONSTERS)
    app.on(props.Interacted, tally.count_chest, modes=SOLO_MODES)
    _add_creatures(app)

    app.add_system(exploring.explore, Phase.FINISH, modes=STORY.id)
    app.add_system(bosses.run_fight, Phase.FINISH, modes=STORY.id)
    app.add_system(bosses.announce_phases, Phase.FINISH, modes=_AGAINST_MONSTERS)
    app.add_system(story.judge_story, Phase.FINISH, modes=STORY.id)
    app.on(story.StoryStarted, story.remember_first_hero, modes=STORY.id)
    app.on(bosses.BossDefeated, story.count_boss, modes=STORY.id)

    app.add_system(endless.run_waves, Phase.FINISH, modes=(ENDLESS.id, ENDLESS_ONLINE.id))
    _add_horde(app)

    app.add_system(duel.shoot_where_facing, Phase.INPUT, modes=DUEL.id)
    app.add_system(duel.judge_duel, Phase.FINISH, modes=DUEL.id)
    app.on(Died, duel.score_kill, modes=DUEL.id)
    add_online(app)
    add_boons(app, (*_DESCENTS, HORDE.id))
    add_descent(app, _DESCENTS)
    _add_coop(app)


def _add_creatures(app: App) -> None:
    modes = _AGAINST_MONSTERS
    app.add_system(areas.run_hazards, Phase.ACT, modes=modes)
    app.add_system(traits.pulse_traits, Phase.ACT, modes=modes, every=traits.PULSE)
    app.add_system(
        traits.apply_guards,
        Phase.RESOLVE,
        modes=modes,
        after="daedalus:pulse_statuses",
        before="daedalus:apply_damage",
    )
    app.on(WeaponUsed, areas.place_areas, modes=modes)
    app.on(Died, traits.burst, modes=modes)
    app.on(Crashed, traits.daze, modes=modes)


def _add_horde(app: App) -> None:
    app.add_system(horde.fire_by_itself, Phase.INPUT, modes=HORDE.id, every=horde.AUTO_FIRE_EVERY)
    app.add_system(experience.gather_gems, Phase.ACT, modes=HORDE.id, every=experience.GATHER_EVERY)
    app.add_system(horde.run_horde, Phase.FINISH, modes=HORDE.id)
    app.on(Died, horde.reward_kills, modes=HORDE.id)
    app.on(Collected, horde.stack_power_up, modes=HORDE.id)


def _add_coop(app: App) -> None:
    local = []
    for base in (DESCENT, ENDLESS, HORDE):
        options = {name: option for name, option in base.options.items() if name == "hardship"}
        together = app.extend_mode(
            base.id,
            id=f"{base.id}_coop",
            title=f"{base.title} co-op",
            description="Two to four at this computer. Stand by a fallen friend to revive them.",
            seats=coop.SEATS,
            options=coop.SEAT_OPTIONS | options,
            env_adapter=None,
        )
        local.append(together.id)
    app.add_system(coop.keep_together, Phase.THINK, modes=local[1:])  # a room fits the screen
    every = (*local, DESCENT_ONLINE.id, ENDLESS_ONLINE.id)
    app.add_system(coop.tend_the_fallen, Phase.FINISH, modes=every, every=coop.REVIVE_EVERY)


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
    app.add_content_type("coop", rules.CoopRules)
    app.add_content_type("area", areas.Area)
    app.add_content_type("elite", traits.EliteType)


def _add_state(app: App) -> None:
    app.add_component(hero.Hero, hero.Start, bosses.Boss, duel.Duellist, dodging.Dodge, coop.Fallen)
    app.add_component(props.Chest, props.Sign, props.Gate, props.Exit, props.Shrine)
    app.add_component(areas.Hazard, areas.Orbit, traits.Elite, traits.Guard, traits.Emits)
    app.add_component(traits.Heals, traits.Bursts, traits.Reckless)
    app.add_resource(tally.Tally, story.Story, bosses.Fight, exploring.Explored)
    app.add_resource(carrying.Arrival, bosses.BossPhases, endless.Endless, horde.Horde)
    app.add_resource(experience.Experience)
    app.add_table(experience.Gem)
