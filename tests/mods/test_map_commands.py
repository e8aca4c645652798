import codecs
import json
import re
import shutil

import pytest
from PIL import Image

from ecs_game.api import Prototype, shipped_folder
from ecs_game.content.tiled_kit import PROJECT

THINGS = {"S": "start", "B": "minotaur", "G": "exit_gate", "E": "exit", "?": "slim"}


@pytest.fixture
def draw_map(tmp_path):
    def draw(row):
        folder = tmp_path / "карты"
        folder.mkdir(exist_ok=True)
        Image.new("RGB", (64, 32)).save(folder / "tiles.png")
        objects = "".join(
            f'<object id="{x + 1}" class="{THINGS[cell]}" x="{x * 32 + 16}" y="16"/>\n'
            for x, cell in enumerate(row)
            if cell in THINGS
        )
        size = f'width="{len(row)}" height="1"'
        text = f"""<map orientation="orthogonal" {size} tilewidth="32" tileheight="32">
            <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="2" columns="2">
            <image source="tiles.png" width="64" height="32"/><tile id="1" type="wall"/></tileset>
            <layer name="floor" {size}><data encoding="csv">
            {",".join("2" if cell == "#" else "1" for cell in row)}</data></layer>
            <objectgroup>{objects}</objectgroup></map>"""
        (folder / "é.tmx").write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
        return folder / "é.tmx"

    return draw


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("S..B.GE", None),
        ("...B", "there is no start"),
        ("S.?.", "unknown type 'slim'; did you mean 'theseus:slime'"),
        ("S.#B", "the boss theseus:minotaur at cell (3, 0) is unreachable"),
        ("S.GB", "is unreachable"),
        ("SB#E", "the exit theseus:exit"),
    ],
)
def test_check_warns_of_what_keeps_a_map_from_being_played(command, draw_map, row, warning):
    status, report, _ = command("map", "check", draw_map(row), "--json")
    assert (status, report["width"], report["height"]) == (0, len(row), 1)
    assert report["layers"] == [{"name": "floor", "tiles": len(row)}]
    assert [warning in each for each in report["warnings"]] == ([True] if warning else [])


def test_a_new_map_is_sound_and_overwrites_nothing(command, tmp_path):
    cave = tmp_path / "maps/cave.tmx"
    assert command("map", "new", cave)[0] == 0
    assert command("map", "check", cave, "--json")[1]["warnings"] == []
    assert command("simulate", "theseus:story", "--map", cave, "--ticks", 5)[0] == 0
    assert {path.stem for path in cave.parent.glob("tiles/*.tsx")} == {"hall", "nest", "scales"}
    assert command("map", "new", cave)[0] == 2
    second = cave.with_name("second.tmx")
    assert command("map", "new", second, "--json")[1] == {"files": [str(second)]}


def test_a_mod_offers_its_own_map_kit(command, make_mod, draw_map, tmp_path):
    content = """
        [entity.lamp]
        Light = {radius = 20}
        [map_kit.main]
        map = "é.tmx"
        colours = {Light = "#ffffff"}
        properties = ["Light.radius"]
        """
    mod = make_mod("mine", content)
    shutil.copytree(draw_map("S.").parent, mod, dirs_exist_ok=True)
    made = tmp_path / "new/first.tmx"
    assert command("map", "new", made, "--game", "mine", "--mod", mod)[::2] == (0, "")
    assert command("map", "check", made, "--json")[1]["warnings"] == []
    classes = json.loads(made.with_name(PROJECT).read_text())["propertyTypes"]
    (lamp,) = (each for each in classes if each["name"] == "lamp")
    assert lamp["members"] == [{"name": "Light.radius", "type": "float", "value": 20}]
    assert "has no [map_kit" in command("map", "new", tmp_path / "b.tmx", "--game", "party")[2]


def test_the_shipped_project_offers_every_object_of_the_shipped_maps(command, games):
    project = json.loads((shipped_folder("maps") / PROJECT).read_text())
    offered = {each["name"] for each in project["propertyTypes"] if each["useAs"] == ["object"]}
    assert {f"theseus:{name}" for name in offered} <= games.catalog.all(Prototype).keys()
    for path in shipped_folder("maps/theseus").glob("*.tmx"):
        assert set(re.findall(r'<object [^>]*type="(\w+)"', path.read_text("utf-8"))) <= offered
        assert command("map", "check", path, "--json")[1]["warnings"] == []


@pytest.mark.slow
def test_every_public_map_is_checked_or_refused_by_name(command, outside_data):
    for path in (outside_data / "tiled").rglob("*.tmx"):
        status, _, errors = command("map", "check", path, "--json")
        orientation = re.search(r'<map [^>]*orientation="(\w+)"', path.read_text("utf-8"))[1]
        assert status == 0 if orientation == "orthogonal" else orientation in errors
