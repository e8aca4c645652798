"""What a question is, and how a typed answer is read."""

import re
import unicodedata
from dataclasses import dataclass

_MAX_ANSWER_CHARS = 64
_MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"))
# Thousands are never grouped by full stops: "1.000" is one in London and a thousand in Berlin,
# so exactly three zeros after a stop are refused.
_WHOLE_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?"
    r"(?P<digits>\d+|[1-9]\d{0,2}(?:[, '\u2019]\d{3})+)"
    r"(?:\.(?!000$)0*|,00?)?"
)


@dataclass(frozen=True)
class Question:
    """A question with a whole number as its answer.

    `worked` is a line that works out the answer, and `tier` is its difficulty from 1 to 5.
    """

    text: str
    answer: int
    worked: str
    topic: str
    tier: int
    hint: str = ""
    picture: str = ""
    """What to draw beside it, in the terms of the game that asks it."""
    mistakes: tuple[tuple[int, str], ...] = ()
    """Common wrong answers, each with its explanation."""


def parse_answer(text: str) -> int | None:
    """The whole number that someone typed, or None if it is not plainly one.

    >>> [parse_answer(text) for text in (" 42 ", "+42", "42.0", "1,000", "4.5", "six")]
    [42, 42, 42, 1000, None, None]
    """
    text = text.strip()
    # Normalising would read a raised digit as a plain one, and five squared as 52.
    if len(text) > _MAX_ANSWER_CHARS or any(unicodedata.category(char) == "No" for char in text):
        return None
    match = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS))
    if match is None:
        return None
    return int(match["sign"] + re.sub(r"\D", "", match["digits"]))
