"""The errors that the engine raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Raised for a file, option or name that cannot be used. The message names the cause."""


class IncompatibleError(InputError):
    """A file is sound, but needs a later version of the game or a plugin that is not loaded."""


class ModError(InputError):
    """A plugin cannot be loaded. The message starts with its id."""

    def __init__(self, mod: str, cause: str) -> None:
        super().__init__(mod, cause)
        self.mod = mod

    def __str__(self) -> str:
        return ": ".join(self.args)


class UsageError(RuntimeError):
    """Raised when a plugin uses the API wrongly. The message names the call to use instead."""


def suggest(name: str, known: Iterable[str], *, or_list: bool = True) -> str:
    """Returns the end of an error message about an unknown name.

    That is the most similar of the `known` names or else, with `or_list`, a few to choose from.
    """
    choices = sorted(known)
    wanted = name.lower()[:200]
    # The part after the namespace counts most: "my_mod:slime" means "their_mod:slime".
    close = get_close_matches(_bare(wanted), set(map(_bare, choices)), n=1)
    alike = [choice for choice in choices if _bare(choice) in close] or choices
    by_lower_case = {choice.lower(): choice for choice in alike}
    if best := get_close_matches(wanted, by_lower_case, n=1, cutoff=0 if close else 0.6):
        return f"; did you mean {by_lower_case[best[0]]!r}?"
    if or_list and 0 < len(choices) <= 12:
        return f"; choose from {', '.join(choices)}"
    return ""


def _bare(name: str) -> str:
    return name.rpartition(":")[2].lower()
