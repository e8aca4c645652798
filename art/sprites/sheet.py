"""Packs frames into sheets and describes them in `sprites.toml`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from art.sprites.canvas import Canvas


@dataclass(frozen=True)
class Clip:
    frames: Sequence[Canvas]
    fps: int = 1
    loop: bool = True


def once(frames: Sequence[Canvas], fps: int) -> Clip:
    return Clip(frames, fps, loop=False)


@dataclass(frozen=True)
class Sprite:
    """With `trim`, frames shrink to fit the drawing, and the anchor stays midway across them."""

    name: str
    clips: dict[str, Clip]
    shadow: int = 0
    rotates: bool = False
    trim: bool = True
    mirrors: bool = True


def plain(name: str, frame: Canvas) -> Sprite:
    return Sprite(name, {"idle": Clip([frame])})


def still(name: str, frame: Canvas) -> Sprite:
    return Sprite(name, {"idle": Clip([frame])}, trim=False)


def _bounds(sprite: Sprite) -> tuple[int, int, int, int]:
    """How far a frame reaches to the left of, above, to the right of and below the anchor."""
    first = sprite.clips["idle"].frames[0]
    if not sprite.trim:
        (x, y), (height, width) = first.anchor, first.codes.shape
        return x, y, width - x, height - y
    used = np.any([frame.alpha for clip in sprite.clips.values() for frame in clip.frames], axis=0)
    if used[[0, -1]].any() or used[:, [0, -1]].any():
        raise ValueError(f"{sprite.name} touches the edge of its canvas; give it a larger one")
    side = int(np.abs(first.x[used]).max() + 0.5)
    up, down = max(int(0.5 - first.y[used].min()), 1), max(int(first.y[used].max() + 0.5), 1)
    if sprite.rotates:
        up = down = max(up, down)
    return side, up + (up + down) % 2, side, down


def _write_sheet(sprite: Sprite, folder: Path) -> str:
    left, up, right, down = _bounds(sprite)
    width, height = left + right, up + down
    columns = max(len(clip.frames) for clip in sprite.clips.values())
    sheet = Image.new("RGBA", (width * columns, height * len(sprite.clips)))
    lines = [
        f"[sprite.{sprite.name}]",
        f'image = "sprites/{sprite.name}.png"',
        f"size = [{width}, {height}]",
        f"anchor = [{left}, {up}]",
        f"shadow = {sprite.shadow}",
        f"rotates = {str(sprite.rotates).lower()}",
        *([] if sprite.mirrors else ["mirrors = false"]),
        f"[sprite.{sprite.name}.clips]",
    ]
    for row, (name, clip) in enumerate(sprite.clips.items()):
        for column, frame in enumerate(clip.frames):
            x, y = frame.anchor
            cell = Image.fromarray(frame.rgba()).crop((x - left, y - up, x + right, y + down))
            sheet.paste(cell, (column * width, row * height))
        loop = "" if clip.loop else ", loop = false"
        lines.append(
            f"{name} = {{ row = {row}, frames = {len(clip.frames)}, fps = {clip.fps}{loop} }}"
        )
    sheet.save(folder / f"{sprite.name}.png", optimize=True)
    return "\n".join(lines)


def write_sprites(sprites: Iterable[Sprite], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    blocks = ["# Generated from art/sprites/ by `python scripts/build_art.py`."]
    blocks += [_write_sheet(sprite, folder) for sprite in sprites]
    (folder / "sprites.toml").write_text("\n\n".join(blocks) + "\n", "utf-8", newline="\n")
