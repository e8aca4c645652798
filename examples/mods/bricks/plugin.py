"""A whole mode, with a bot, saves, a score table, a benchmark and an adapter for agents."""

from ecs_game.api import App, EnvAdapter, FloatRange, Mode, Option, Phase, Score, Scoring, World

from . import rules

PLAY = Mode(
    id="bricks:play",
    title="Bricks",
    description="Knock the wall down with three balls.",
    start=rules.build_wall,
    actions=("serve",),
    bot=rules.bot,
    env_adapter=EnvAdapter(
        score=lambda world, seat: world.resource(rules.Court).points,
        centre=lambda world, seat: (world.resource(rules.Court).bat, rules.BAT_Y),
        layers={"balls": rules.Ball, "bricks": rules.Brick},
    ),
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
    for index in range(int(world.option("entities"))):
        rules.serve(world, index % rules.WIDTH, index % rules.BAT_Y)


STORM = Mode(
    id="bricks:storm",
    title="A storm of balls",
    start=start_storm,
    options={"entities": Option(label="Balls", choices=FloatRange(1, 50_000, default=10_000))},
    benchmark=True,
)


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
