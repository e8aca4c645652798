"""The steps that lead the monkey from the launcher to each screen."""

import dataclasses
import pkgutil
from functools import cache, partial

from ecs_game.api import Outcome, Setup, Simulation
from ecs_game.api.testing import play_out
from ecs_game.games.party import mini_games
from ecs_game.games.party.match import Match
from ecs_game.net.client import Client
from ecs_game.net.link import SocketLink
from ecs_game.net.protocol import Enter, Stage, hello_from

from .monkey import SEED, PlantedError

MINI_GAMES = [module.name for module in pkgutil.iter_modules(mini_games.__path__)]


def menus(*labels):
    return lambda monkey: monkey.follow(*labels)


def run_of(mode, *then, ticks=0, view=None):
    """A run that a bot has played for a while, opened as a save is. None is to its end."""

    @cache
    def saves(app):
        run, made = Simulation(app, Setup(mode, SEED), record=True), []
        if ticks is None:
            play_out(run, "idle" if mode.startswith("theseus") else "bot")
            assert run.world.outcome != Outcome.RUNNING
        for _ in range(12 if ticks else 1):
            made.append(run.save())
            play_out(run, ticks=(ticks or 0) // 12)
        return made

    def route(monkey):
        from ecs_game.api.view import Play
        from ecs_game.frontend.screens.run_screens import RUN_SCREENS

        run = Simulation.load(monkey.shell.app, monkey.chance.choice(saves(monkey.shell.app)))
        if view is not None:
            run.mode = dataclasses.replace(run.mode, view=view)
        monkey.shell.push(Play(monkey.shell, run, RUN_SCREENS))
        for step in then:
            step(monkey)

    return route


def pause(monkey):
    monkey.driver.play.pause()


def until_a_menu(monkey):
    for frame in range(600):
        if monkey.shell.scene is not monkey.driver.play:
            return
        monkey.window.on_update(0.1)
        if monkey.driver.play.view.holding and frame % 8 == 0:  # fast tapping is ignored
            monkey.driver.press("ENTER")
    raise AssertionError(f"no menu came, only {monkey.driver.texts()}")


def past_the_card(monkey):
    monkey.driver.press("ENTER")


def skip_a_mini_game(monkey):
    monkey.driver.play.world.resource(Match).places = [1, 2, 3, 4]
    monkey.driver.play.simulation.step()


def inspect(monkey):
    monkey.program.overlay._level = 3


def fall(monkey):
    from ecs_game.api import Damage
    from ecs_game.games.theseus.hero import hero_of

    world = monkey.driver.play.world
    world.send(Damage(hero_of(world), 1e6))
    until_a_menu(monkey)


def watch_a_recording(monkey):
    from ecs_game.api import Replay

    play = monkey.driver.play
    monkey.shell.internals.director.watch_replay(
        Replay(monkey.shell.app, play.simulation.recording(), resync=True)
    )


def crash(monkey):
    def fail():
        raise PlantedError

    monkey.program.guard(fail)


def fail_to_leave(monkey):
    from ecs_game.api import InputError

    def refuse(simulation):
        raise InputError("the disk is full")

    monkey.driver.play.internals.saver.slot.save = refuse
    monkey.driver.play.leave()


def load(monkey):
    from ecs_game.frontend.screens.loading import Loading

    monkey.shell.push(Loading(monkey.shell, monkey.shell.internals.stack.go_home))


def title_screen(monkey):
    from ecs_game.core.own_game import OwnGame
    from ecs_game.frontend.screens.title import TitleScreen

    plain = {"version": "1.0", "icon": None, "size": None, "folder": "", "hidden": frozenset()}
    game = OwnGame(app=monkey.shell.app, namespace="party", title="My Game", **plain)
    monkey.shell.push(TitleScreen(monkey.shell, game))


def scores_with_a_server(monkey):
    monkey.shell.internals.preferences.set("score_server", "http://127.0.0.1:9")
    monkey.follow("Scores")


def pick_a_list(*labels):
    def route(monkey):
        from ecs_game.api import user_folder

        user_folder("words").mkdir(parents=True, exist_ok=True)
        (user_folder("words") / "week.txt").write_text("one\ntwo\n")
        monkey.follow("Dice Party", "Start", "Word list", *labels)

    return route


def online(*steps, mode=None):
    """A label, or the name of a scene's class to wait for."""

    def route(monkey):
        if mode:
            from ecs_game.api.view import mode_screen

            monkey.shell.push(mode_screen(monkey.shell, mode))
        monkey.follow(*(() if mode else ("Theseus", "Online")), "Type an address")
        monkey.wait_until(lambda: monkey.server.port)
        monkey.shell.scene._submit(f"127.0.0.1:{monkey.server.port}")
        for step in steps:
            if callable(step):
                step(monkey)
            elif step in ("RoomsScreen", "OnlinePlay"):
                monkey.wait_until(lambda step=step: type(monkey.shell.scene).__name__ == step)
            else:
                monkey.follow(step)

    return route


def meet_a_rival(monkey):
    play, link = monkey.driver.play, partial(SocketLink, f"ws://127.0.0.1:{monkey.server.port}")
    hello = hello_from(monkey.shell.app, "theseus:online", "Rival")
    monkey.rival = Client(link, hello, Enter("code", code=play.client.joined.code))

    def has_begun():
        monkey.rival.poll()
        return play.client.board.stage is Stage.PLAYING

    monkey.wait_until(has_begun)


def host(monkey):
    monkey.follow("Theseus", "Online", "Host a game")
    monkey.wait_until(lambda: type(monkey.shell.scene).__name__ == "RoomsScreen")


def routes(*, long):
    def later(ticks):
        return ticks if long else 12

    in_a_room = ("RoomsScreen", "Open a private room", "OnlinePlay")
    quick = {
        "launcher": menus(),
        "loading": load,
        "title": title_screen,
        "options": menus("Options"),
        "rebinding": menus("Options", "Controls", "All games"),
        "listening": menus("Options", "Controls", "Theseus", ""),
        "score server": menus("Options", "Leaderboard"),
        "scores": scores_with_a_server,
        "mods": menus("Mods"),
        "help": menus("Help", "Theseus"),
        "setup": menus("Theseus", "Duel"),
        "intro": run_of("theseus:story"),
        "fallen": run_of("theseus:story", lambda monkey: monkey.driver.press("ESCAPE"), fall),
        "inspector": run_of("theseus:endless", inspect, ticks=later(3000)),
        "pause": run_of("theseus:endless", pause),
        "not saved": run_of("theseus:endless", fail_to_leave),
        "results": run_of("theseus:endless", fall),
        "crash": run_of("theseus:endless", crash),
        "recording": run_of("theseus:endless", watch_a_recording, ticks=later(600)),
        "horde": run_of("theseus:horde", ticks=later(2400)),
        "descent menu": menus("Theseus", "Descent"),
        "bestiary": menus("Theseus", "Descent", "Bestiary"),
        "descent": run_of("theseus:descent", ticks=later(2400)),
        "descent co-op": run_of("theseus:descent_coop", ticks=later(2400)),
        "duel": run_of("theseus:duel", ticks=later(2400)),
        "plain view": run_of("theseus:duel", view=""),
        "lobby": menus("Theseus", "Online"),
        "search": menus("Theseus", "Online", "Search"),
        "connecting": online(),
        "rooms": online("RoomsScreen"),
        "match": online(*in_a_room, meet_a_rival),
        "online descent": online(*in_a_room, mode="theseus:descent_online"),
        "online endless": online(*in_a_room, mode="theseus:endless_online"),
        "match menu": online(*in_a_room, pause),
        "calcula": menus("Calcula Chronicles"),
        "new player": menus("Calcula Chronicles", "Player", "New player"),
        "report": menus("Calcula Chronicles", "Quest", "Report"),
        "teachers": menus("Calcula Chronicles", "For teachers"),
        "class table": menus("Calcula Chronicles", "For teachers", "The class, by skill"),
        "drills": menus("Calcula Chronicles", "Drill"),
        "drill": run_of("calcula:drill", ticks=5),
        "journey": run_of("calcula:journey", ticks=later(300)),
        "quest": run_of("calcula:quest", ticks=later(600)),
        "party": menus("Dice Party"),
        "table": menus("Dice Party", "Start", "Multiplayer"),
        "file list": pick_a_list(),
        "file preview": pick_a_list("week.txt"),
        "adventure": run_of("party:adventure", ticks=later(18000)),
        "squares": run_of("party:squares", ticks=later(2400)),
        "carnival": run_of("party:carnival", ticks=12),
        "cup's standings": run_of("party:cup", skip_a_mini_game),
        **{name: run_of(f"party:{name}", past_the_card, ticks=later(2400)) for name in MINI_GAMES},
    }
    if not long:
        return quick
    return quick | {
        "story": run_of("theseus:story", ticks=12000),
        "credits": menus("Credits"),
        "topics": menus("Calcula Chronicles", "Quest", "Topics"),
        "progress": menus("Calcula Chronicles", "Progress and settings"),
        "assigning": menus("Calcula Chronicles", "For teachers", "Assignments", "Assign skills"),
        "journey's start": run_of("calcula:journey"),
        "journey's camp": run_of("calcula:journey", ticks=13),
        "quest's start": run_of("calcula:quest"),
        "quest's middle": run_of("calcula:quest", ticks=240),
        "quest's end": run_of("calcula:quest", until_a_menu, ticks=None),
        "quest's recording": run_of("calcula:quest", watch_a_recording, ticks=240),
        "adventure's start": run_of("party:adventure", ticks=3000),
        "adventure's end": run_of("party:adventure", until_a_menu, ticks=None),
        "adventure's recording": run_of("party:adventure", watch_a_recording, ticks=3000),
        "practice": run_of("party:practice", ticks=1200),
        "squares practice": run_of("party:squares_practice", ticks=600),
        "squares' end": run_of("party:squares", until_a_menu, ticks=None),
        "carnival's middle": run_of("party:carnival", ticks=24000),
        "carnival's end": run_of("party:carnival", until_a_menu, ticks=None),
        "carnival's recording": run_of("party:carnival", watch_a_recording, ticks=6000),
        "cup": run_of("party:cup", ticks=9000),
        "cup's end": run_of("party:cup", until_a_menu, ticks=None),
        "cup's recording": run_of("party:cup", watch_a_recording, ticks=6000),
        "mini game's end": run_of("party:rafts", until_a_menu, ticks=None),
        "arena": run_of("theseus:online", ticks=1200),
        "hosting": host,
    }
