"""Adds the boons' content and rules to the modes that have them."""

from ecs_game.api import App, Died, Phase, WeaponUsed
from ecs_game.games.theseus.boons import effects
from ecs_game.games.theseus.boons.build import Build, offer_of, take_offer
from ecs_game.games.theseus.boons.content import Boon, God
from ecs_game.games.theseus.boons.hits import apply_builds
from ecs_game.games.theseus.bots.errands import choose_boon
from ecs_game.games.theseus.dodging import Dodged

_VIEWS = "ecs_game.games.theseus.view.boons"


def add_boons(app: App, modes: tuple[str, ...]) -> None:
    app.add_content_type("god", God)
    app.add_content_type("boon", Boon)
    app.add_component(Build)
    app.add_system(effects.run_timers, Phase.ACT, modes=modes, every=0.1)
    app.add_system(
        apply_builds,
        Phase.RESOLVE,
        modes=modes,
        after="daedalus:pulse_statuses",
        before="theseus:apply_guards",
    )
    app.on(WeaponUsed, effects.on_attack, modes=modes)
    app.on(Dodged, effects.on_dodge, modes=modes)
    app.on(Died, effects.on_death, modes=modes)
    app.add_overlay(
        "boon",
        f"{_VIEWS}:BoonChoice",
        when=offer_of,
        on_answer=take_offer,
        bot=choose_boon,
        modes=modes,
    )
    app.add_overlay("build", f"{_VIEWS}:BuildScreen", action="build", modes=modes)
