"""Text in a column is stored as a number, so that kernels can compare it."""

from hashlib import blake2b

_codes: dict[str, int] = {"": 0}
_names: dict[int, str] = {0: ""}


def name_code(name: str) -> int:
    """The number that stands for a name in a column: the same in every process, and 0 for ""."""
    code = _codes.get(name)
    if code is None:
        code = int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) >> 1
        _codes[name] = code
        _names[code] = name
    return code


def name_of(code: int) -> str:
    """The name that a column's number stands for."""
    return _names[code]
