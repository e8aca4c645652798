"""Dice Party: a board game. It is a plugin like any mod, on the public API alone.

What is exported here is for mods that add kinds of square or list a mode under Mini Game; see
docs/party.md. Mini games for the Carnival and the Cup are written with `api`.
"""

from dataclasses import replace
from functools import partial

from ecs_game.api import App, Phase, shipped_folder
from ecs_game.games.party import content, cup, mini_games, squares, stages, turns
from ecs_game.games.party.carnival import content as carnival_content
from ecs_game.games.party.carnival.bot import CarnivalBot
from ecs_game.games.party.carnival.rounds import run_carnival
from ecs_game.games.party.carnival.state import Carnival
from ecs_game.games.party.events import Landed
from ecs_game.games.party.hosting import HOSTS, HostedBot, host
from ecs_game.games.party.match import Contestant, Match
from ecs_game.games.party.modes import ADVENTURE, CARNIVAL, CUP, PRACTICE, SQUARES, SQUARES_PRACTICE
from ecs_game.games.party.moving import move_pawn
from ecs_game.games.party.seats import SEAT_OPTIONS, Seat, seats_of
from ecs_game.games.party.state import Adventure, Pawn, Square, pawn_of

__all__ = ["SEAT_OPTIONS", "Landed", "Pawn", "Seat", "move_pawn", "pawn_of", "plugin", "seats_of"]

_ON_BOARDS = (ADVENTURE.id, PRACTICE.id)
_ON_THE_FLOOR = (SQUARES.id, SQUARES_PRACTICE.id)


def plugin(app: App) -> None:
    app.add_assets(shipped_folder("resources/party"), shipped_folder("maps/party"))
    app.add_content_type("board", content.Board)
    app.add_content_type("square", content.SquareKind)
    app.add_content_type("character", content.Character)
    app.add_content_type("floor", content.Floor)
    app.add_content_type("mini_game", content.MiniGame)
    app.add_content_type("party_level", content.Level)
    app.add_content_type("party_rules", content.PartyRules)
    app.add_content_type("word_list", content.WordList)
    app.add_content_type("carnival_board", carnival_content.CarnivalBoard)
    app.add_content_type("carnival_item", carnival_content.CarnivalItem)
    app.add_content_type("carnival_rules", carnival_content.CarnivalRules)
    app.add_content_type("carnival_square", carnival_content.CarnivalSquare)
    app.add_component(Pawn, Square, squares.Platform, Contestant)
    app.add_resource(Adventure, squares.Arena, Carnival, cup.Cup, Match)
    app.add_mode(replace(CARNIVAL, bot=partial(CarnivalBot, app)))
    app.add_mode(replace(CUP, bot=partial(HostedBot, app)))
    for mode in (ADVENTURE, SQUARES, PRACTICE, SQUARES_PRACTICE):
        app.add_mode(mode)

    app.add_system(turns.play_turn, Phase.ACT, modes=_ON_BOARDS)
    app.add_system(stages.run_stage, Phase.FINISH, modes=_ON_BOARDS)

    app.add_system(squares.bump_players, Phase.THINK, modes=_ON_THE_FLOOR)
    app.add_system(squares.run_floor, Phase.ACT, modes=_ON_THE_FLOOR)
    app.add_system(squares.drop_players, Phase.RESOLVE, modes=_ON_THE_FLOOR)

    app.add_system(run_carnival, Phase.INPUT, modes=CARNIVAL.id)
    app.add_system(cup.run_cup, Phase.INPUT, modes=CUP.id)
    host(app, SQUARES.id, squares.start_hosted, squares.play_hosted, HOSTS)
    for add_game in mini_games.PLUGINS:
        add_game(app)
