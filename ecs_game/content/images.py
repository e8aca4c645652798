"""Reads pictures, with bounds on their size. Needs no window."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from ecs_game.content.files import read_bytes
from ecs_game.core.errors import InputError

MAX_IMAGE_BYTES = 64 * 2**20
MAX_IMAGE_SIDE = 65_535  # px
MAX_IMAGE_PIXELS = 8192 * 8192

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_PNG_DEPTH_AT = 24  # the byte of the header that gives the bits in a sample


def read_image(path: Path, max_side: int = MAX_IMAGE_SIDE) -> Image.Image:
    """Returns a picture as 8-bit RGBA. Raises InputError if it is unreadable or too large."""
    data = read_bytes(path, MAX_IMAGE_BYTES)
    with _opened(data, path) as image:
        if max(image.size) > max_side:
            raise InputError(f"{path}: is larger than {max_side:,} px a side")
        if image.width * image.height > MAX_IMAGE_PIXELS:
            raise Image.DecompressionBombError
        if image.format == "PNG" and image.mode != "P":
            return _png_as_rgba(image, data[_PNG_DEPTH_AT])
        return image.convert("RGBA")


def image_size(data: bytes, path: Path) -> tuple[int, int]:
    """Returns the width and height that a picture's header gives, or raises InputError."""
    with _opened(data, path) as image:
        return image.size


def clear_colour(image: Image.Image, colour: tuple[int, ...]) -> Image.Image:
    """Returns an RGBA picture in which the pixels of that red, green and blue are transparent."""
    pixels = np.array(image)
    pixels[(pixels[..., :3] == colour).all(axis=2)] = 0
    return Image.fromarray(pixels)


@contextmanager
def _opened(data: bytes, path: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield Image.open(io.BytesIO(data), formats=_FORMATS)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{path}: has more than {MAX_IMAGE_PIXELS:,} pixels") from None
    except (OSError, ValueError, SyntaxError, struct.error):
        raise InputError(
            f"{path}: is not a picture that can be read; save it as PNG, JPEG, GIF, BMP or WebP"
        ) from None


def _png_as_rgba(image: Image.Image, depth: int) -> Image.Image:
    """Pillow clips 16-bit grey to white, and leaves a transparent colour at the file's depth."""
    image.load()
    key = image.info.get("transparency")
    if image.mode.startswith("I"):
        grey = np.asarray(image)
        result = Image.fromarray(np.round(grey / 257).astype(np.uint8)).convert("RGBA")
        if key is not None:
            result.putalpha(Image.fromarray(grey != key))
        return result
    if key is not None and image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(sample >> 8 for sample in key)
    elif key is not None and image.mode == "1":
        image.info["transparency"] = 255 if key else 0
    elif key is not None and image.mode == "L" and key < 1 << depth:
        image.info["transparency"] = key * 255 // ((1 << depth) - 1)
    return image.convert("RGBA")
