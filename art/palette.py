"""The one palette. Each ramp runs from dark to light, cool in the shadows and warm in the light."""

Colour = tuple[int, int, int]

_RAMPS = {
    "ink": "0e0b16 1b1627 2b2439",
    "stone": "3b3a52 535470 727793 9aa1b5 c8cfd9 f4f4ee",
    "earth": "33222b 4d3234 6e4a3e 94684a bb9161 e0c38c",
    "skin": "8f4f42 cc8260 f2b88a",
    "red": "521631 8c2139 c9393f f0705f",
    "fire": "b0501f e8822b f9b840 ffe98a",
    "green": "152e2e 1f4d3a 357a42 62ad48 aadb5c",
    "teal": "143545 1b5c66 2b9490 6bd6b8",
    "blue": "202a5c 2f4d9e 4585d6 7cc4f2 c9f1ff",
    "violet": "382052 5f3285 9550b5 d68fdb",
}

RAMPS: dict[str, list[Colour]] = {
    name: [(int(code[:2], 16), int(code[2:4], 16), int(code[4:], 16)) for code in codes.split()]
    for name, codes in _RAMPS.items()
}
