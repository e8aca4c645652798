"""The web page of the tables. It has no script, and loads nothing from anywhere."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from urllib.parse import urlencode
from xml.etree.ElementTree import Element, SubElement, tostring

from ecs_game.core.app import App
from ecs_game.core.modes import Mode, Scoring
from ecs_game.net.leaderboard import presenting
from ecs_game.net.leaderboard.protocol import Row, Standings, TableId

_STYLE = files(__package__).joinpath("page.css").read_text("utf-8")

CONTENT_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; "
    f"style-src 'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
)

_COLUMNS = {"place": "#", "name": "Name", "score": "Score", "day": "Day", "proof": "Proof"}
_FOOTNOTE = (
    "A verified score came with a recording that gave the same score when this server ran it "
    "again. An unverified one may still be honest: physics differs between processors."
)


class Page:
    """It is built as a tree, never pasted together, so a name cannot become markup."""

    def __init__(self, app: App) -> None:
        self.titles = presenting.scored_modes(app)
        self.modes: dict[str, Mode] = {id: app.mode(id) for id in self.titles}
        self.scorings = {id: mode.scoring for id, mode in self.modes.items() if mode.scoring}

    def render(self, table: TableId, standings: Standings) -> str:
        parts = [self.titles[table.mode], presenting.difficulty_title(table.difficulty)]
        title = " · ".join([*parts, presenting.table_title(table.table)] if table.table else parts)
        html = Element("html", lang="en")
        head = SubElement(html, "head")
        SubElement(head, "meta", charset="utf-8")
        SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
        _add(head, "title", f"{title} · Daedalus leaderboard")
        _add(head, "style", _STYLE)
        body = SubElement(html, "body")
        _add(_add(body, "h1", "Daedalus "), "span", "leaderboard")

        self._add_links(body, "mode", self.titles, table._replace(table=""))
        levels = self.modes[table.mode].difficulties
        titles = {each: presenting.difficulty_title(each) for each in levels}
        self._add_links(body, "difficulty", titles, table)
        if standings.tables or table.table:
            names = ("", *standings.tables, table.table)
            titles = {each: presenting.table_title(each) for each in names}
            self._add_links(body, "table", titles, table)

        main, scoring = SubElement(body, "main"), self.scorings[table.mode]
        _add(main, "h2", title)
        for rows in filter(None, presenting.verified_then_not(standings)):
            _add_table(main, rows, scoring)
        if not standings.scores:
            _add(main, "p", "No scores yet. Finish a run to enter the first.", "empty")
        _add(body, "footer", _FOOTNOTE)
        return f"<!DOCTYPE html>\n{tostring(html, encoding='unicode', method='html')}"

    def _add_links(
        self, body: Element, field: str, titles: Mapping[str, str], table: TableId
    ) -> None:
        nav = SubElement(body, "nav", {"aria-label": field.capitalize()})
        for value, title in titles.items():
            query = table._asdict() | {field: value}
            if query["difficulty"] not in (mode := self.modes[query["mode"]]).difficulties:
                query["difficulty"] = mode.default_difficulty
            link = _add(nav, "a", title)
            link.set("href", f"?{urlencode(query)}")
            if value == getattr(table, field):
                link.set("aria-current", "true")


def _add(parent: Element, tag: str, text: str = "", css_class: str = "") -> Element:
    element = SubElement(parent, tag, {"class": css_class} if css_class else {})
    element.text = text
    return element


def _add_table(parent: Element, rows: list[Row], scoring: Scoring) -> None:
    table = SubElement(parent, "table")
    _add(table, "caption", "Verified" if rows[0].verified else "Not verified")
    heading = SubElement(SubElement(table, "thead"), "tr")
    for column, title in _COLUMNS.items():
        _add(heading, "th", title, column).set("scope", "col")
    body = SubElement(table, "tbody")
    for place, row in enumerate(rows, 1):
        line = _add(body, "tr", css_class="verified" if row.verified else "")
        _add(line, "td", str(place), "place")
        _add(_add(line, "td", css_class="name"), "bdi", row.name)
        _add(line, "td", presenting.describe(row, scoring), "score")
        _add(line, "td", row.day, "day")
        mark = "✓ " if row.verified else ""
        _add(line, "td", mark + presenting.proof_in_words(row), "proof")
