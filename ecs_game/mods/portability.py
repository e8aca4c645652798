"""Finds, by reading its source, simulation code whose result may differ between machines.

A line with the comment `# portable: REASON` is left alone, and so is code that only draws.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

_MARK = re.compile(r"#\s*portable\b")
_VIEW_API = re.compile(r"(ecs_game\.api\.(\w+_)?view|arcade|pyglet)\b")
_GENERATOR = re.compile(r"rand|rng|generator", re.IGNORECASE)

_OURS = "sin cos tan asin acos atan atan2 exp log log2 log10 pow hypot"
_DERIVED = "sinh cosh tanh asinh acosh atanh expm1 exp2 log1p cbrt"
_BUILD_IT = "build it from ecs_game.api.maths"
_WRITE_IT_OUT = "write out the products and sums"
_NO_COMPLEX = "keep x and y as two floats"


def _advise(prefix: str, names: str, advice: str) -> dict[str, str]:
    return {prefix + name: advice.format(name) for name in names.split()}


# By full name. A module stands for all that is in it.
_NAMES = {
    **_advise("math.", _OURS, "use maths.{} from ecs_game.api"),
    **_advise("numpy.", _OURS, "use maths.{} from ecs_game.api"),
    **_advise("numpy.arc", "sin cos tan tan2", "use maths.a{} from ecs_game.api"),
    **_advise("", "pow numpy.power numpy.float_power", "use maths.pow from ecs_game.api"),
    "math.dist": "use maths.hypot from ecs_game.api",
    **_advise("math.", f"{_DERIVED} erf erfc gamma lgamma", _BUILD_IT),
    **_advise("numpy.", f"{_DERIVED} arcsinh arccosh arctanh logaddexp logaddexp2", _BUILD_IT),
    **_advise("numpy.", "sinc logspace geomspace emath fft", _BUILD_IT),
    **_advise("", "scipy statistics.NormalDist statistics.geometric_mean", _BUILD_IT),
    **_advise("numpy.", "dot vdot vecdot inner matmul tensordot einsum linalg", _WRITE_IT_OUT),
    **_advise("numpy.", "interp convolve correlate cov corrcoef polyfit", _WRITE_IT_OUT),
    **_advise("", "complex cmath pymunk.Vec2d pymunk.vec2d", _NO_COMPLEX),
    **_advise("numpy.", "angle complex64 complex128 cdouble csingle", _NO_COMPLEX),
    **_advise("numpy.", "long ulong longdouble", "name the size, as in np.int64"),
    **_advise("numpy.", "partition argpartition", 'sort with kind="stable"'),
    "hash": "use hashlib, or a generator seeded with the numbers",
}
_DISTRIBUTIONS = frozenset(
    re.findall(
        r"\w+",
        """beta binomial chisquare dirichlet exponential f gamma geometric gumbel hypergeometric
        laplace logistic lognormal logseries multinomial multivariate_normal negative_binomial
        noncentral_chisquare noncentral_f normal pareto poisson power rayleigh standard_cauchy
        standard_exponential standard_gamma standard_normal standard_t vonmises wald weibull zipf
        betavariate expovariate gammavariate gauss lognormvariate normalvariate paretovariate
        vonmisesvariate weibullvariate""",
    )
)
_VECTOR_HELPERS = re.compile(
    r"(rotated|angle|get_angle_between)(_degrees)?|length|normalized\w*|get_dist\w+|get_length_sqrd"
)


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    what: str
    advice: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.what} may differ between machines; {self.advice}"


def is_simulation_file(path: PurePath) -> bool:
    """Whether a Python file, by its path within a mod or a game, is neither a view nor a test."""
    parts = path.with_suffix("").parts
    return parts[0] != "tests" and not any(re.fullmatch(r"(\w+_)?views?", part) for part in parts)


def find_unportable(source: str) -> list[Finding]:
    """Raises SyntaxError if the source is not Python."""
    tree, lines = ast.parse(source), source.split("\n")
    reader = _Reader(tree)
    found = {each for part in reader.simulation_parts() for each in reader.findings(part)}
    return sorted(each for each in found if not _MARK.search(lines[each.line - 1]))


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._imports: dict[str, str] = {}
        self._generators: set[str] = set()
        for node in ast.walk(tree):
            match node:
                case ast.Import(names=names):
                    self._imports |= {each.asname: each.name for each in names if each.asname}
                    plain = [each.name.split(".")[0] for each in names if not each.asname]
                    self._imports |= {name: name for name in plain}
                case ast.ImportFrom(module=module, names=[ast.alias(name="*")]):
                    known = [name for name in _NAMES if name.rpartition(".")[0] == module]
                    self._imports |= {name.rpartition(".")[2]: name for name in known}
                case ast.ImportFrom(module=module, names=names, level=level):
                    prefix = "." * level + (module or "")
                    self._imports |= {a.asname or a.name: f"{prefix}.{a.name}" for a in names}
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=origin))
                    | ast.arg(arg=name, annotation=ast.expr() as origin)
                ) if _GENERATOR.search(ast.unparse(origin)):
                    self._generators.add(name)
        self._has_pymunk = any(name.startswith("pymunk") for name in self._imports.values())

    def simulation_parts(self) -> list[ast.stmt]:
        """The top-level statements, less those that draw and what only they use."""
        body = self._tree.body
        uses = {
            part: {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
            for part in body
        }
        views = {part for part in body if self._draws(part)}
        while helpers := {
            part
            for part in set(body) - views
            if (users := {u for u in body if u is not part and _defined(part) in uses[u]})
            and users <= views
        }:
            views |= helpers
        return [part for part in body if part not in views]

    def findings(self, node: ast.AST, *, in_kernel: bool = False) -> Iterator[Finding]:
        if self._draws(node) or _defined(node) == "__hash__":
            return
        if isinstance(node, ast.FunctionDef):
            decorators = (
                self._full_name(getattr(each, "func", each)) for each in node.decorator_list
            )
            in_kernel |= any(name.endswith((".kernel", ".uncounted_kernel")) for name in decorators)
        if isinstance(node, ast.expr | ast.AugAssign | ast.keyword):
            if fault := self._fault(node, in_kernel):
                yield Finding(node.lineno, *fault)
            if fault and isinstance(node, ast.Attribute):
                return
        for child in ast.iter_child_nodes(node):
            yield from self.findings(child, in_kernel=in_kernel)

    def _draws(self, node: ast.AST) -> bool:
        """Whether it is a class built on the view API, or a function that is given part of it."""
        match node:
            case ast.ClassDef(bases=hints):
                pass
            case ast.FunctionDef(args=given) | ast.Lambda(args=given):
                if any(each.arg == "canvas" for each in given.args):
                    return True
                hints = [each.annotation for each in given.args if each.annotation]
            case _:
                return False
        return any(_VIEW_API.match(self._full_name(hint)) for hint in hints)

    def _fault(self, node: ast.AST, in_kernel: bool) -> tuple[str, str] | None:
        match node:
            case ast.Attribute(attr=name) if self._has_pymunk and _VECTOR_HELPERS.fullmatch(name):
                return f"pymunk's {name}", _BUILD_IT
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                name = self._full_name(node)
                is_builtin = "." not in name and name not in self._imports
                if not is_builtin and (advice := _NAMES.get(name)):
                    return name, advice
            case ast.Constant(value=complex()):
                return "a complex number", _NO_COMPLEX
            case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
                return "@", _WRITE_IT_OUT
            case (
                ast.BinOp(op=ast.Pow(), left=base, right=exponent)
                | ast.AugAssign(op=ast.Pow(), target=base, value=exponent)
            ):
                # Numba turns a whole power into products, where Python calls the system's pow.
                if not (_is_int(exponent) and (in_kernel or _is_int(base))):
                    return "**", 'multiply, use maths.pow, or add "# portable: integers"'
            case ast.keyword(arg="fastmath", value=value) if ast.unparse(value) != "False":
                return "fastmath", "use @kernel"
            case ast.Call():
                return self._fault_in_call(node)
        return None

    def _fault_in_call(self, call: ast.Call) -> tuple[str, str] | None:
        if isinstance(call.func, ast.Name) and call.func.id not in self._imports:
            name = call.func.id
            if name == "sum" and any(map(_shows_a_float, ast.walk(call))):
                return "sum of floats", "use math.fsum, since Python 3.12 rounds it differently"
            is_own = any(_defined(part) == name for part in self._tree.body)
            return (name, _NAMES[name]) if name in _NAMES and not is_own else None
        name = self._full_name(call.func)
        owner, _, method = name.rpartition(".")
        if name in _NAMES:  # the name itself is reported
            return None
        if method in _DISTRIBUTIONS and (owner in self._generators or _GENERATOR.search(owner)):
            return f"the generator's {method}", "use maths.normal, or transform random() with maths"
        options = {ast.unparse(each) for each in call.keywords}
        if method == "argsort" and not options & {
            "kind='stable'",
            "kind='mergesort'",
            "stable=True",
        }:
            return "argsort's order of equal values", 'pass kind="stable" ("mergesort" in a kernel)'
        if method in ("dot", "argpartition"):
            return method, _NAMES[f"numpy.{method}"]
        return None

    def _full_name(self, node: ast.expr) -> str:
        """`np.sin` as "numpy.sin". Anything but a name is given as it is written."""
        if isinstance(node, ast.Attribute):
            return f"{self._full_name(node.value)}.{node.attr}"
        text = node.value if isinstance(node, ast.Constant) else ast.unparse(node)
        return self._imports.get(str(text), str(text))


def _defined(node: ast.AST) -> str:
    match node:
        case (
            ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name))
        ):
            return name
    return ""


def _is_int(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int)


def _shows_a_float(node: ast.AST) -> bool:
    is_literal = isinstance(node, ast.Constant) and isinstance(node.value, float)
    return is_literal or isinstance(node, ast.Div)
