"""Which of the installed libraries go into the folder. An environment holds many others."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ecs_game.core.errors import InputError

DISTRIBUTION = "daedalus-ecs-game"


def imports_in(files: Iterable[Path]) -> list[str]:
    """The installed modules that these import. Raises InputError for a file that is not Python."""
    names: set[str] = set()
    for file in files:
        try:
            tree = ast.parse(file.read_bytes(), file)
        except (SyntaxError, ValueError) as error:
            raise InputError(f"{file}: {error}") from None
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return sorted(name for name in names if find_spec(name.partition(".")[0]))


def unneeded_modules(imports: Iterable[str]) -> list[str]:
    """The top modules of each library that neither Daedalus nor these imports require.

    PyInstaller follows optional imports too, and would take in whatever happens to be installed.
    """
    owners = packages_distributions()
    roots = [name for each in imports for name in owners.get(each.partition(".")[0], ())]
    needed = set(_with_requirements([f"{DISTRIBUTION}[server]", *roots], set()))
    return sorted(
        module
        for module, names in owners.items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, names))
    )


def _with_requirements(wanted: Iterable[str], seen: set[str]) -> Iterator[str]:
    for text in wanted:
        if text in seen:
            continue
        seen.add(text)
        requirement = Requirement(text)
        yield canonicalize_name(requirement.name)
        with suppress(PackageNotFoundError):
            for line in distribution(requirement.name).requires or ():
                marker, extras = Requirement(line).marker, ("", *requirement.extras)
                if not marker or any(marker.evaluate({"extra": extra}) for extra in extras):
                    yield from _with_requirements([line], seen)
