"""Text in a column is stored as a number, so that kernels can compare it."""

from hashlib import blake2b

_codes: dict[str, int] = {"": 0}
_names: dict[int, str] = {0: ""}


def name_code(name: str) -> int:
    """Returns the number that a `str` field holds in its column for this text.

    It is the same in every process, and 0 for "".
    """
    code = _codes.get(name)
    if code is None:
        code = int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) >> 1
        _codes[name] = code
        _names[code] = name
    return code


def known_names() -> list[str]:
    return list(_codes)


def name_of(code: int) -> str:
    """Returns the text that a number in a `str` column stands for; the inverse of `name_code`."""
    return _names[code]
