"""One letter for each colour of the palette. Grids and drawing code both use these letters."""

import numpy as np
from numpy.typing import NDArray

from art.palette import RAMPS

Codes = NDArray[np.uint8]

LETTERS = {
    "ink": "#%&",
    "stone": "123456",
    "earth": "abcdef",
    "skin": "stu",
    "red": "hijk",
    "fire": "wxyz",
    "green": "ABCDE",
    "teal": "STUV",
    "blue": "KLMNO",
    "violet": "lmno",
}
ALL_LETTERS = "".join(LETTERS.values())


def swap_table(old: str, new: str) -> Codes:
    """A lookup table that turns each letter of `old` into its partner in `new`."""
    return np.frombuffer(bytes.maketrans(old.encode(), new.encode()), np.uint8)


RGB = np.zeros((256, 3), np.uint8)
RGB[list(ALL_LETTERS.encode())] = [colour for ramp in LETTERS for colour in RAMPS[ramp]]

# What a colour becomes along the rim of a part that lies in front of it.
CREASE = swap_table(
    "#%& 123456 abcdef stu hijk wxyz ABCDE STUV KLMNO lmno",
    "##% %%1123 %%abbc bss %hhi bbww %AABB %SST %KKLL %llm",
)
# What a colour becomes in the flash of a hit.
FLASH = swap_table(
    "#%& 123456 abcdef stu hijk wxyz ABCDE STUV KLMNO lmno",
    "iij kk6666 kku666 k66 kk66 k666 kku66 kk66 kk666 kk66",
)
