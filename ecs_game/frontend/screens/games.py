"""The modes, gathered into games by their namespace."""

from dataclasses import dataclass

from ecs_game.core.app import App
from ecs_game.core.modes import Mode
from ecs_game.core.own_game import is_offered
from ecs_game.features.interface.content import Game
from ecs_game.storage.saves import SaveSlot


@dataclass(frozen=True)
class GameEntry:
    namespace: str
    game: Game
    modes: list[Mode]


def offered_modes(app: App) -> list[Mode]:
    """Those that a player can choose."""
    return [mode for mode in app.modes.values() if not mode.benchmark and is_offered(mode.id)]


def installed_games(app: App) -> list[GameEntry]:
    cards = {id.split(":")[0]: game for id, game in app.catalog.all(Game).items()}
    entries: dict[str, GameEntry] = {}
    for mode in offered_modes(app):
        namespace = mode.id.split(":")[0]
        plain = Game(title=namespace.replace("_", " ").title(), tagline=mode.description)
        entries.setdefault(
            namespace, GameEntry(namespace, cards.get(namespace, plain), [])
        ).modes.append(mode)
    return list(entries.values())


def saved_modes(app: App) -> list[Mode]:
    """Those that have a run to continue, the latest first."""
    times = {mode.id: SaveSlot(mode.id).saved_at for mode in offered_modes(app) if mode.saves}
    saved = [(at, id) for id, at in times.items() if at is not None]
    return [app.modes[id] for _, id in sorted(saved, reverse=True)]
