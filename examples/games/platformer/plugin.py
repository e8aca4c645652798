"""Tells the engine what the game is made of."""

from dataclasses import asdict

from ecs_game.api import TICK, App, Collided, Mode, Outcome, Phase, Score, Scoring, World

from . import bot, rules


def scores(world: World) -> list[Score]:
    trail = world.resource(rules.Trail)
    return [Score(value=trail.acorns, tiebreak=trail.ticks)] * (world.outcome == Outcome.WON)


TRAIL = Mode(
    id="platformer:trail",
    title="Acorn Trail",
    start=rules.start,
    actions=("jump",),
    bot=lambda seat: bot.play,
    stats=lambda world: asdict(world.resource(rules.Trail)),
    scoring=Scoring(
        of=scores,
        describe=lambda acorns, ticks: f"{acorns:.0f} acorns in {ticks * TICK:.1f} s",
        lowest_tiebreak_first=True,
    ),
    saves=True,
    difficulties=("normal",),
    view=f"{__package__}.view:TrailView",
)


def plugin(app: App) -> None:
    app.add_component(rules.Lift, rules.Trigger)
    app.add_resource(rules.Trail)
    app.add_mode(TRAIL)
    app.add_system(rules.steer, Phase.INPUT, modes=TRAIL.id)
    app.add_system(rules.move_lifts, Phase.THINK, modes=TRAIL.id)
    app.add_system(rules.follow_hero, modes=TRAIL.id)
    app.on(Collided, rules.touch, modes=TRAIL.id)
