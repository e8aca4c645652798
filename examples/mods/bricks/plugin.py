"""A whole mode, with a bot, saves, a score table and a benchmark."""

from ecs_game.api import App, Mode, Phase, Score, Scoring, World

from . import rules

PLAY = Mode(
    id="bricks:play",
    title="Bricks",
    description="Knock the wall down with three balls.",
    start=rules.build_wall,
    actions=("serve",),
    bot=rules.bot,
    stats=lambda world: {"points": world.resource(rules.Court).points},
    scoring=Scoring(
        of=lambda world: [Score(value=world.resource(rules.Court).points, tiebreak=world.tick)],
        describe=lambda points, ticks: f"{points:.0f} points in {ticks / 60:.0f} s",
        lowest_tiebreak_first=True,
    ),
    saves=True,
    view=f"{__package__}.view:BricksView",
)


def start_storm(world: World) -> None:
    for index in range(10_000):
        rules.serve(world, index % rules.WIDTH, index % rules.BAT_Y)


STORM = Mode(id="bricks:storm", title="10,000 balls", start=start_storm, benchmark=True)


def plugin(app: App) -> None:
    app.add_content_type("wall", rules.Wall)
    app.add_component(rules.Ball, rules.Brick)
    app.add_resource(rules.Court)
    app.add_mode(PLAY)
    app.add_mode(STORM)
    app.add_system(rules.move_bat, Phase.INPUT, modes=PLAY.id)
    app.add_system(rules.move_balls, Phase.MOVE, modes=(PLAY.id, STORM.id))
    app.add_system(rules.break_bricks, modes=PLAY.id)
    app.add_system(rules.judge, Phase.FINISH, modes=PLAY.id)
