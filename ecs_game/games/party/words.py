"""The words of stage 3: which one comes next, and whether it was typed."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ecs_game.api import InputError, World
from ecs_game.api.teaching import plain_line
from ecs_game.games.party.content import WordList, level_of
from ecs_game.games.party.seats import seats_of

_MIN_POOL = 30
# Turkish has two letters i, whose cases pair up differently; and a keyboard has one
# apostrophe and one dash, where a word processor has several. Joiners cannot be seen.
_ALIKE = str.maketrans("İ\u0131’‘–—\u2010−", "ii''----", "\u200c\u200d")


def folded(text: str) -> str:
    """The form in which words are compared."""
    return plain_line(unicodedata.normalize("NFKC", text)).translate(_ALIKE).casefold()


def same_word(typed: str, word: str) -> bool:
    return folded(typed) == folded(word)


def draw_word(world: World, difficulty: str, used: Sequence[str]) -> str:
    """A word of the difficulty's length. None comes again until the others have had their turn."""
    pool = _pool(world, difficulty, world.setup.extras.get("words", "").strip())
    theirs = [word for word in used if word in pool]
    recent = set(theirs[len(theirs) - len(theirs) % len(pool) :])
    fresh = [word for word in pool if word not in recent] or pool
    return fresh[world.random("party:words").integers(len(fresh))]


def words_for(world: World, seat: int) -> tuple[str, ...]:
    """Returns the game's words of the seat's own difficulty. Raises InputError if it has none."""
    return _pool(world, seats_of(world)[seat].level)


def _pool(world: World, difficulty: str, own: str = "") -> tuple[str, ...]:
    lists = world.catalog.all(WordList).values()
    text = own or "\n".join(_one_a_line(each.words) for each in lists)
    if pool := _graded(text, *level_of(world, difficulty).word_lengths):
        return pool
    raise InputError("there are no words to type: every word list is empty")


@lru_cache(16)
def _graded(text: str, shortest: int, longest: int) -> tuple[str, ...]:
    """The lines of that length; if they are few, the nearest too, so a short list is used whole."""

    def misfit(word: str) -> int:
        return max(0, shortest - len(word), len(word) - longest)

    words = sorted(dict.fromkeys(filter(None, text.split("\n"))), key=misfit)
    return tuple(words[: max(_MIN_POOL, sum(not misfit(word) for word in words))])


@lru_cache(16)
def _one_a_line(words: str) -> str:
    return "\n".join(words.split())
