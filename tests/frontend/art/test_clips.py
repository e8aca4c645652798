"""Which frames a clip shows, and when. Each frame's number is in its red."""

import json
from pathlib import Path

import pytest
from PIL import Image

from ecs_game.api import InputError, Sprite, create_app, play_clip
from ecs_game.frontend.graphics.sheets import Sheets


def colour(number):
    return 10 + 20 * number, 0, 0, 255


def grid(columns, rows=1, margin=0, spacing=0):
    step = 8 + spacing
    size = (count * step - spacing + 2 * margin for count in (columns, rows))
    sheet = Image.new("RGBA", tuple(size), "blue")
    for number in range(columns * rows):
        left, top = margin + number % columns * step, margin + number // columns * step
        sheet.paste(colour(number), (left, top, left + 8, top + 8))
    return sheet


def export(tags=(), durations=(100, 50, 300, 100), as_hash=False, **meta):
    """As Aseprite 1.3 writes it."""
    frames = [
        {
            "filename": f"hero {number}.aseprite",
            "frame": {"x": 8 * number, "y": 0, "w": 8, "h": 8},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8},
            "sourceSize": {"w": 8, "h": 8},
            "duration": duration,
        }
        for number, duration in enumerate(durations)
    ]
    return {
        "frames": {frame.pop("filename"): frame for frame in frames} if as_hash else frames,
        "meta": {
            "version": "1.3.7-x64",
            "image": "sheet.png",
            "format": "RGBA8888",
            "size": {"w": 8 * len(durations), "h": 8},
            "scale": "1",
            "frameTags": list(tags),
        }
        | meta,
    }


def tag(name, first, last, direction="forward", **more):
    return {"name": name, "from": first, "to": last, "direction": direction} | more


class Cut:
    def __init__(self, app, id="studio:hero"):
        self.pictures = []
        sheets = Sheets(
            app.catalog, lambda image: self.pictures.append(image) or len(self.pictures)
        )
        self.clip = sheets.get(id).clip

    def number(self, frame):
        ((_, (red, *_)),) = self.pictures[frame.texture - 1].getcolors()
        return (red - 10) // 20

    def numbers(self, clip="idle"):
        return list(map(self.number, self.clip(clip).frames))


@pytest.fixture
def cut(make_app):
    def cut(toml, sheet):
        toml = f'[sprite.hero]\nimage = "sheet.png"\nsize = [8, 8]\n{toml}'
        return Cut(make_app(toml, {"sheet.png": sheet}))

    return cut


@pytest.fixture
def load(make_app):
    def load(document, toml="", sheet=None):
        data = document if isinstance(document, bytes) else json.dumps(document).encode()
        files = {"art/hero.json": data, "art/sheet.png": sheet or grid(4)}
        return Cut(make_app(f'[sprite.hero]\naseprite = "art/hero.json"\n{toml}', files))

    return load


def test_a_clip_starts_part_way_along_a_row():
    folder = Path(__file__).parent / "cases/sprite-strip"
    walker = Cut(
        create_app({"probe": lambda app: app.add_assets(folder)}, games=()), "probe:walker"
    )
    with Image.open(folder / "strip.png") as strip:
        cells = [strip.convert("RGBA").crop((16 * n, 0, 16 * n + 16, 16)) for n in range(2, 6)]
    shown = [walker.pictures[frame.texture - 1] for frame in walker.clip("move").frames]
    assert shown == [cell.crop(cell.getbbox()) for cell in cells]


@pytest.mark.parametrize(
    ("clip", "numbers"),
    [
        ("{ row = 1, first = 1, frames = 2 }", [4, 5]),
        ("{ frames = [2, 3, 0, 3] }", [2, 3, 0, 3]),
        ("{ row = 1, frames = [2, 0] }", [5, 3]),
    ],
)
def test_cells_by_count_or_by_list_with_a_margin_and_spacing(cut, clip, numbers):
    assert (
        cut(f"margin = 2\nspacing = 1\nclips.idle = {clip}", grid(3, 2, 2, 1)).numbers() == numbers
    )


def test_a_picture_for_each_frame(make_app):
    files = {f"{n}.png": Image.new("RGBA", (4 + n, 6), colour(n)) for n in range(2)}
    hero = Cut(make_app('[sprite.hero]\nclips.idle.images = ["1.png", "0.png"]', files))
    assert hero.numbers() == [1, 0]


@pytest.mark.parametrize(
    ("clip", "message"),
    [
        ("{ first = 2, frames = 2 }", "lies outside its 24x16 px image, which has 3 by 2 cells"),
        ("{ frames = [6] }", "lies outside"),
        ("{ frames = [] }", "length >= 1"),
        ("{ frames = 3, durations = [1, 2] }", "3 frames, but 2 durations"),
        ('{ tag = "run" }', "no aseprite file"),
        ('{ images = ["red.png"], frames = 2 }', "takes no image"),
    ],
)
def test_a_faulty_clip_is_refused(cut, clip, message):
    with pytest.raises(InputError, match=message):
        cut(f"clips.idle = {clip}", grid(3, 2))


@pytest.mark.parametrize(
    ("direction", "repeat", "numbers"),
    [
        ("forward", None, [1, 2, 3]),
        ("reverse", None, [3, 2, 1]),
        ("pingpong", None, [1, 2, 3, 2]),
        ("pingpong_reverse", None, [3, 2, 1, 2]),
        ("forward", "2", [1, 2, 3, 1, 2, 3]),
        ("pingpong", "1", [1, 2, 3]),
        ("pingpong", 2, [1, 2, 3, 2, 1]),
        ("pingpong_reverse", "3", [3, 2, 1, 2, 3, 2, 1]),
    ],
)
def test_a_tags_direction_and_repeat(load, direction, repeat, numbers):
    hero = load(export([tag("Run Left", 1, 3, direction, **{"repeat": repeat} if repeat else {})]))
    assert hero.numbers("run_left") == hero.numbers("Run Left") == numbers
    assert hero.clip("run_left").loop == (repeat is None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_hash_keeps_the_files_order_even_if_its_keys_are_all_alike(load, encoding):
    text = json.dumps(export(as_hash=True, image="C:\\Users\\Zoë\\sheet.png"), indent=1)
    for number in range(4):
        text = text.replace(f"hero {number}", "hero")
    idle = (hero := load(text.replace("\n", "\r\n").encode(encoding))).clip("idle")
    shown = [hero.number(idle.at(ms / 1000)) for ms in (0, 99, 101, 149, 151, 449, 451, 551)]
    assert shown == [0, 0, 1, 1, 2, 2, 3, 0]


def test_the_table_renames_and_retimes_tags(load):
    toml = (
        'clips.move = { tag = "Run", fps = 8 }\nclips.die.loop = false\nclips.blink.frames = [2, 0]'
    )
    hero = load(export([tag("Run", 0, 1), tag("Die", 2, 3), tag("Idle", 3, 3)]), toml)
    assert [hero.numbers(name) for name in ("move", "blink", "idle")] == [[0, 1], [2, 0], [3]]
    assert [hero.clip(name).seconds for name in ("move", "run", "blink")] == pytest.approx(
        [0.25, 0.15, 0.4]
    )
    assert not hero.clip("die").loop


def test_trimmed_padded_and_turned_frames_keep_their_place_on_the_canvas(load):
    sheet = Image.new("RGBA", (32, 8))
    for box in ((0, 0, 4, 2), (9, 1, 13, 3), (16, 0, 18, 4)):
        sheet.paste(colour(0), box)
    document = export(
        slices=[
            {"keys": [{"bounds": {"x": 6, "y": 10, "w": 4, "h": 6}, "pivot": {"x": 2, "y": 6}}]}
        ]
    )
    boxes = [(0, 0, 4, 2), (8, 0, 6, 4), (16, 0, 4, 2)]
    document["frames"] = [
        {
            "frame": dict(zip("xywh", box, strict=True)),
            "rotated": box[0] == 16,
            "spriteSourceSize": {"x": 10, "y": 3, "w": 4, "h": 2},
            "sourceSize": {"w": 16, "h": 16},
        }
        for box in boxes
    ]
    assert {frame[1:] for frame in load(document, "", sheet).clip("idle").frames} == {
        (4, 2, 4, -12)
    }


@pytest.mark.parametrize(
    ("document", "toml", "message"),
    [
        (b"{", "", "hero.json: not valid JSON"),
        (b"[" * 100_000, "", "not valid JSON"),
        (b'{"layers": []}', "", "Export Sprite Sheet"),
        (export(durations=()), "", "length >= 1"),
        (export([tag("run", 2, 4)]), "", "frames 2 to 4, but the file has 0 to 3"),
        (export([tag("a", 0, 1), tag("a", 2, 3)]), "", "two tags are named 'a'"),
        (export([tag("a", 0, 1, "sideways")]), "", "sideways"),
        (export([tag("a", 0, 3, repeat="65535")]), "", "more than 1,024 frames"),
        (export([tag("run", 0, 1)]), 'clips.move.tag = "rnu"', "no tag 'rnu'.*run"),
        (export(), "clips.move.frames = [4]", "frames 0 to 3"),
        (export(image="other.png"), "", "'other.png' is not beside"),
        (export(size={"w": 64, "h": 16}), "", "export both again"),
        (export(durations=[9] * 5, size=None), "", "frame 4 .* lies outside"),
        (
            json.dumps(export(layers=[{"name": "body"}, {"name": "hat"}]))
            .replace("hero 0", "hero (body) 0")
            .replace("hero 2", "hero (hat) 0")
            .encode(),
            "",
            "Split Layers",
        ),
    ],
    ids=range(14),
)
def test_a_faulty_export_is_refused(load, document, toml, message):
    with pytest.raises(InputError, match=message):
        load(document, toml)


def test_an_entity_shows_each_frame_for_its_own_duration(open_studio):
    files = {"sheet.png": grid(4), "hero.json": json.dumps(export([tag("go", 0, 2)])).encode()}
    studio = open_studio('[sprite.hero]\naseprite = "hero.json"', files)
    play_clip(studio.world, studio.world.spawn(Sprite("studio:hero")), "go")
    studio.window.frames(1, 1.5 / 60)
    shown = []
    for _ in range(10):  # 50 ms apart
        shown.append((studio.pixels()[240, 400, 0] - 10) // 20)
        studio.window.frames(3)
    assert shown == [0, 0, 1, 2, 2, 2, 2, 2, 2, 0]
