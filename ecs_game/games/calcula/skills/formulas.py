"""The arithmetic in a skill's table. It is parsed as Python's syntax, and never run as Python."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from string import Formatter
from typing import Any

from numpy.random import Generator

from ecs_game.api import InputError
from ecs_game.games.calcula.topics.writing import between, one_of, operand, raised, signed

MAX_LENGTH = 400  # characters of a formula
_MAX_NUMBER, _MAX_EXPONENT = 10**12, 20


def _power(base: int, exponent: int) -> int:
    if not 0 <= exponent <= _MAX_EXPONENT:
        raise ValueError(f"an exponent is from 0 to {_MAX_EXPONENT}")
    return math.prod([base] * exponent)


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "lcm": math.lcm,
}


def _decimal(number: int, places: int) -> str:
    whole, rest = divmod(abs(number), _power(10, places))
    return f"{'−' * (number < 0)}{whole:,}.{rest:0{places}}"


def _trimmed(number: int, places: int) -> str:
    return _decimal(number, places).rstrip("0").removesuffix(".")


_STYLES: dict[str, Callable[[int], str]] = {
    "": lambda number: f"{number:,}".replace("-", "−") if abs(number) > 9999 else signed(number),
    "1": lambda number: _trimmed(number, 1),
    "2": lambda number: _trimmed(number, 2),
    "3": lambda number: _trimmed(number, 3),
    "$": lambda cents: f"${_decimal(cents, 2)}",
    "time": lambda minutes: f"{(minutes // 60 - 1) % 12 + 1}:{minutes % 60:02}",
    "^": raised,
    "()": operand,
}


@lru_cache(4096)
def parse(formula: str) -> list[ast.stmt]:
    """Raises InputError if it is too long, or is not well formed."""
    if len(formula) > MAX_LENGTH:
        raise InputError(f"a formula has at most {MAX_LENGTH} characters")
    try:
        return ast.parse(formula.strip()).body
    except (SyntaxError, ValueError, RecursionError):
        raise InputError(f"the formula {formula!r} is not well formed") from None


class Scope:
    """The values of one question. Its methods raise InputError for a formula that is at fault."""

    def __init__(self, random: Generator, level: int, words: Mapping[str, str]) -> None:
        self._values: dict[str, Any] = {"level": level, **words}
        self._functions = _FUNCTIONS | {
            "between": lambda low, high: between(random, low, high),
            "one_of": lambda *choices: one_of(random, choices),
            "by_level": lambda *choices: choices[level - 1],
        }

    def let(self, steps: str) -> bool:
        """Makes the assignments in order. Returns False at a condition that does not hold."""
        for step in parse(steps):
            match step:
                case ast.Assign([ast.Name(name)], value):
                    self._values[name] = self._checked(value)
                case ast.Assign([ast.Tuple(names)], value):
                    values = self._checked(value)
                    if not isinstance(values, tuple) or len(values) != len(names):
                        raise InputError(f"{ast.unparse(step)}: each name needs one value")
                    self._values.update(zip(map(ast.unparse, names), values, strict=True))
                case ast.Expr(condition):
                    if not self._checked(condition):
                        return False
                case _:
                    raise InputError(f"{steps!r} may hold only assignments and conditions")
        return True

    def number(self, formula: str) -> int:
        value = self._value_of(formula)
        if not isinstance(value, int):
            raise InputError(f"{formula!r} is not a whole number")
        return int(value)

    def fill(self, template: str) -> str:
        """Replaces each {formula} or {formula:style}."""
        try:
            pieces = list(Formatter().parse(template))
        except ValueError as error:
            raise InputError(f"{template!r}: {error}") from None
        return "".join(
            words + ("" if formula is None else self._written(formula, style or ""))
            for words, formula, style, _ in pieces
        )

    def _written(self, formula: str, style: str) -> str:
        value = self._value_of(formula)
        if isinstance(value, str):
            return value
        if style not in _STYLES or not isinstance(value, int) or (style == "^" and value < 0):
            raise InputError(f"{formula!r} cannot be written in the style {style!r}")
        return _STYLES[style](int(value))

    def _value_of(self, formula: str) -> Any:
        match parse(formula):
            case [ast.Expr(value)]:
                return self._checked(value)
        raise InputError(f"{formula!r} is not one formula")

    def _checked(self, node: ast.expr) -> Any:
        try:
            return self._evaluate(node)
        except (ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise InputError(f"a formula cannot be worked out: {error}") from None

    def _evaluate(self, node: ast.expr) -> Any:
        value = self._evaluate
        match node:
            case ast.Constant(int() | str() as constant):
                return _bounded(constant)
            case ast.Name(name) if name in self._values:
                return self._values[name]
            case ast.Tuple(parts) if not any(isinstance(each, ast.Tuple) for each in parts):
                return tuple(map(value, parts))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                numbers = map(operator.index, (value(left), value(right)))
                return _bounded(_OPERATORS[type(sign)](*numbers))
            case ast.UnaryOp(ast.USub(), inner):
                return -value(inner)
            case ast.Compare(left, signs, rights) if all(type(s) in _OPERATORS for s in signs):
                sides = [value(left), *map(value, rights)]
                return all(_OPERATORS[type(s)](*sides[n : n + 2]) for n, s in enumerate(signs))
            case ast.IfExp(condition, then, otherwise):
                return value(then if value(condition) else otherwise)
            case ast.Call(ast.Name(name), arguments, []) if name in self._functions:
                return _bounded(self._functions[name](*map(value, arguments)))
        raise ValueError(f"{ast.unparse(node)!r} is unknown, or is not allowed")


def _bounded(value: Any) -> Any:
    if isinstance(value, int) and abs(value) > _MAX_NUMBER:
        raise ValueError(f"a number is at most {_MAX_NUMBER:,}")
    return value
