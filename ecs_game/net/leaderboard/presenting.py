"""How a table reads, the same in the game and on the web page."""

from ecs_game.core.app import App
from ecs_game.core.modes import Scoring
from ecs_game.features.interface.content import Game
from ecs_game.net.leaderboard.protocol import Row, Standings


def scored_modes(app: App) -> dict[str, str]:
    """The full title of each mode that has tables, by its id."""
    games = {id.split(":")[0]: game.title for id, game in app.catalog.all(Game).items()}
    titles = {}
    for mode in app.modes.values():
        if mode.scoring and not mode.benchmark:
            namespace = mode.id.split(":")[0]
            game = games.get(namespace, namespace.replace("_", " ").title())
            titles[mode.id] = game if game == mode.title else f"{game}: {mode.title}"
    return titles


def difficulty_title(difficulty: str) -> str:
    return difficulty.replace("_", " ").capitalize()


def table_title(table: str) -> str:
    return table.capitalize() or "Main"


def verified_then_not(standings: Standings) -> tuple[list[Row], list[Row]]:
    """Ranked apart, so that no number of mere claims can push a proven score out of sight."""
    rows = standings.scores + standings.displaced
    return [row for row in rows if row.verified], [row for row in rows if not row.verified]


def describe(row: Row, scoring: Scoring) -> str:
    """A mode's own words expect a tiebreak, and numbers that a real run can give."""
    mark = edition_mark(row.edition, scoring)
    if row.tiebreak is not None:
        try:
            return scoring.describe(row.score, row.tiebreak) + mark
        except (ArithmeticError, LookupError, ValueError):
            pass
    return f"{row.score:,.2f}".rstrip("0").rstrip(".") + mark


def edition_mark(edition: int, scoring: Scoring) -> str:
    return f" (edition {edition})" if edition < scoring.edition else ""


def proof_in_words(row: Row) -> str:
    return "Verified" if row.verified else "Being checked" if row.pending else "Unverified"
