"""An overlay that pauses the run for a choice, and a widget in a HUD slot."""

from ecs_game.api import App, Died, Phase

from . import rules

MODES = ("theseus:story", "theseus:endless", "theseus:horde")


def plugin(app: App) -> None:
    app.add_content_type("level_up", rules.Upgrade)
    app.add_component(rules.Experience)
    app.on(Died, rules.earn_experience, modes=MODES)
    app.add_system(rules.offer_upgrades, Phase.FINISH, modes=MODES)
    app.add_overlay(
        "panel",
        f"{__package__}.view:LevelUpPanel",
        when=rules.offered,
        on_answer=rules.take_upgrade,
        bot=lambda world, seat: rules.offered(world, seat)[0],
        modes=MODES,
    )
    app.add_widget(f"{__package__}.view:ExperienceBar", slot="top_left", modes=MODES)
