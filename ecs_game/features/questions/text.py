"""Text from a teacher's file or a keyboard, made fit to show."""

import re
import unicodedata

# Persian and the scripts of India spell with the zero-width joiner and non-joiner.
_SPELLING_JOINER = re.compile("(?<=[\u0600-\u0dff])([\u200c\u200d])")


def plain_line(text: str) -> str:
    """On one line, with composed accents, and with nothing invisible or that a terminal obeys.

    Joiners that change the shape of Arabic or Indic letters are kept.

    >>> plain_line(" ice\\n  cre\\u00adam\\x07 ")
    'ice cream'
    """
    if not text.isprintable():
        parts = _SPELLING_JOINER.split(text)
        parts[::2] = (
            "".join(char for char in part if char.isprintable() or char.isspace())
            for part in parts[::2]
        )
        text = "".join(parts)
    return unicodedata.normalize("NFC", " ".join(text.split()))
