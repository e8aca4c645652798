"""The Descent and Endless online, for two to four."""

from ecs_game.api.online import OnlineMode
from ecs_game.games.theseus import endless
from ecs_game.games.theseus.areas import AreaStruck
from ecs_game.games.theseus.boons.build import BoonTaken
from ecs_game.games.theseus.boons.effects import GoldFound
from ecs_game.games.theseus.boons.hits import Rescued
from ecs_game.games.theseus.bosses import BossPhaseEntered, BossWoke
from ecs_game.games.theseus.coop import SEATS, Revived, join_party
from ecs_game.games.theseus.descent.heroes import add_hero
from ecs_game.games.theseus.descent.layout import follow_layout
from ecs_game.games.theseus.descent.props import PropStruck
from ecs_game.games.theseus.descent.slams import Slammed
from ecs_game.games.theseus.descent.state import Descent, RoomCleared, WareTaken
from ecs_game.games.theseus.hero import HERO, PickedUp, act
from ecs_game.games.theseus.modes import DESCENT, ENDLESS
from ecs_game.games.theseus.tally import Tally
from ecs_game.games.theseus.traits import Blocked

_VIEWS = "ecs_game.games.theseus.view.online_coop"
_OF_A_FIGHT = (AreaStruck, Blocked, Revived, BossPhaseEntered)
_OF_A_DESCENT = (
    BoonTaken,
    BossWoke,
    GoldFound,
    PropStruck,
    Rescued,
    RoomCleared,
    Slammed,
    WareTaken,
)

DESCENT_ONLINE = OnlineMode(
    id="theseus:descent_online",
    title="Descent online",
    description="Two to four, over the network.",
    start=DESCENT.start,
    join=add_hero,
    act=act,
    standing=lambda world, entity: (world.resource(Descent).depth, world.resource(Tally).deaths),
    on_client=follow_layout,
    events=(*_OF_A_FIGHT, *_OF_A_DESCENT),
    cooperative=True,
    seats=SEATS,
    actions=DESCENT.actions,
    options={"hardship": DESCENT.options["hardship"]},
    room_options=("difficulty", "hardship"),
    bot=DESCENT.bot,
    skilled_bot=DESCENT.skilled_bot,
    stats=DESCENT.stats,
    view=f"{_VIEWS}:OnlineDescentView",
    capacity=1024,
    tick_limit=DESCENT.tick_limit,
)

ENDLESS_ONLINE = OnlineMode(
    id="theseus:endless_online",
    title="Endless online",
    description="Two to four, over the network.",
    start=ENDLESS.start,
    join=lambda world, seat: join_party(world, seat, HERO),
    act=act,
    standing=lambda world, entity: (endless.wave_reached(world), world.resource(Tally).deaths),
    events=(*_OF_A_FIGHT, endless.WaveBegan, endless.WaveCleared, PickedUp),
    cooperative=True,
    seats=SEATS,
    actions=ENDLESS.actions,
    room_options=("difficulty",),
    bot=ENDLESS.bot,
    skilled_bot=ENDLESS.skilled_bot,
    stats=ENDLESS.stats,
    view=f"{_VIEWS}:OnlineEndlessView",
    capacity=1024,
    tick_limit=ENDLESS.tick_limit,
)
