"""Reads a claim from text. Python's parser finds the structure, and nothing is run."""

import ast
import re
import warnings
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import accumulate, pairwise
from typing import NoReturn

from vcforget.errors import InputError
from vcforget.kernel.enclosures import TooLargeError
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import FALSE, PI, TRUE, E, all_of, log, series, total
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.spelling import respelled

MAX_LENGTH, MAX_DEPTH, MAX_DIGITS, MAX_OPERATIONS = 2000, 60, 1000, 2000

_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
_RELATIONS = {
    **{ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
}
_CONSTANTS = {"E": E, "pi": PI, "π": PI, "𝜋": PI}
_NOT_REAL = ("oo", "inf", "infinity", "zoo", "nan", "I")
_UNKNOWN_CONSTANTS = ("Catalan", "EulerGamma", "GoldenRatio", "TribonacciConstant")
_TWICE = ("cosh", "sinh", "abs")  # whose definitions mention their argument twice
_DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?")
_PLAIN = ("exp", "sqrt", "floor", "ceiling", "cosh", "sinh", "tanh", "abs", "factorial")
_MISLEADING = (  # Python reads each of these, but not as it was meant
    (r"(#)", "# has no meaning in a claim"),
    (r"\d(!=)\d", "write a != b with spaces, or factorial(a) = b"),
    (r"^(?=.*\b(?:and|or|not)\b).*([&|]) ?[(~A-Z]", "use & and |, or else and, or and not"),
    (r"([ʰ-ʸˠ-ˤᴬ-ᵡᶜᶠᶻⁱⁿ])", "write a power with ^"),
)
_MANY = range(1, MAX_LENGTH)


def _folded(op: str) -> Callable[..., Term]:
    return lambda *args: reduce(partial(Term, op), args)


_NUMERIC: dict[str, tuple[Collection[int], Callable[..., Term]]] = {
    **{name: ([1], partial(Term, name)) for name in _PLAIN},
    **{name: ([2], partial(Term, name.lower())) for name in ("Eq", "Ne", "Lt", "Le", "Gt", "Ge")},
    **{name: (_MANY, _folded(name.lower())) for name in ("Max", "Min", "max", "min")},
    "Abs": ([1], abs),
    "ln": ([1], log),
    "log": ([1, 2], lambda x, *base: log(x) / log(*base) if base else log(x)),
    "binomial": ([2], partial(Term, "binomial")),
    "Pow": ([2], partial(Term, "pow")),
    "Rational": ([1, 2], _folded("div")),
}
_LOGICAL: dict[str, tuple[Collection[int], Callable[..., Term]]] = {
    "And": (_MANY, partial(Term, "and")),
    "Or": (_MANY, partial(Term, "or")),
    "Not": ([1], partial(Term, "not")),
    "Implies": ([2], lambda p, q: ~p | q),  # both sides must be defined, as everywhere in a claim
}


class NotAnIntegerError(InputError):
    """The text has a meaning in SymPy, but the kernel needs an integer where it has a real."""


def parse(text: str, integers: Collection[str] = ()) -> Term:
    """The proposition that the text states. Variables are real unless listed in `integers`."""
    reader = _Reader(text, integers)
    return reader.proposition(reader.tree())


def parse_number(text: str, integers: Collection[str] = ()) -> Term:
    reader = _Reader(text, integers)
    return reader.number(reader.tree())


def past_limits(t: Term) -> str | None:
    """Why a term whose parts are within the limits of size is not, if it is not."""
    if _operations(t) > MAX_OPERATIONS:
        return f"written out, this has more than {MAX_OPERATIONS} operations"
    try:
        if t.op in ("pow", "factorial", "binomial") and not t.free:
            Evaluator().value(t, {})
    except TooLargeError as error:
        return f"this is too large: {error}"
    except RefusedError:
        pass  # perhaps undefined, which is for the verdict to say
    return None


def _on_one_line(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"a claim must be text or a SymPy relation, not {type(text).__name__}")
    if len(text) > MAX_LENGTH:
        raise InputError(f"a claim may have {MAX_LENGTH} characters, and this has {len(text)}")
    lines = text.lstrip("\ufeff").strip().splitlines()
    if 0 in accumulate(line.count("(") - line.count(")") for line in lines[:-1]):
        raise InputError("a claim may run over several lines only inside brackets")
    return " ".join(" ".join(lines).split())


@lru_cache(maxsize=2**12)
def _operations(t: Term) -> int:
    return 1 + sum(map(_operations, t.args)) * (2 if t.op in _TWICE else 1)


class _Reader:
    def __init__(self, text: str, integers: Collection[str]) -> None:
        self._spelling = respelled(_on_one_line(text))
        self._text, self._integers, self._depth = self._spelling.python, set(integers), 0

    def tree(self) -> ast.expr:
        if not self._text:
            raise InputError("the claim is empty")
        for pattern, reason in _MISLEADING:
            if found := re.search(pattern, self._text):
                self._fail_at(found.start(1), reason)
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self._text, mode="eval").body
        except SyntaxError as error:
            column = (error.offset or len(self._text) + 1) - 1
            raise InputError(self._spelling.pointing(column, error.msg, hint=True)) from None
        except (ValueError, RecursionError, MemoryError) as error:
            self._fail_at(0, f"this cannot be read ({error})")

    def _fail_at(self, column: int, reason: str, kind: type[InputError] = InputError) -> NoReturn:
        raise kind(self._spelling.pointing(column, reason)) from None

    def _fail(self, node: ast.expr, reason: str, kind: type[InputError] = InputError) -> NoReturn:
        self._fail_at(len(self._text.encode()[: node.col_offset].decode()), reason, kind)

    def proposition(self, node: ast.expr) -> Term:
        if (result := self._read(node)).sort != BOOL:
            self._fail(node, "this is a number, where a relation such as x <= 1 is needed")
        return result

    def number(self, node: ast.expr) -> Term:
        if (result := self._read(node)).sort == BOOL:
            self._fail(node, "this is a relation, where a number is needed")
        return result

    def _read(self, node: ast.expr) -> Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self._fail(node, f"a claim may nest {MAX_DEPTH} operations deep; a + b + c is two")
        try:
            result = self._build(node)
        except MalformedError:
            self._fail(
                node,
                "this needs sums and products of integers: is a name missing from `integers`?",
                NotAnIntegerError,
            )
        if (reason := past_limits(result)) is not None:
            self._fail(node, reason)
        self._depth -= 1
        return result

    def _build(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=bool() as value):
                return TRUE if value else FALSE
            case ast.Constant(value=int() | float()):
                return self._literal(node)
            case ast.Name():
                return self._name(node, self._as_typed(node))
            case ast.UnaryOp(op=ast.USub(), operand=x):
                return -self.number(x)
            case ast.UnaryOp(op=ast.UAdd(), operand=x):
                return self.number(x)
            case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=p):
                return ~self.proposition(p)
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr() as op, left=p, right=q):
                name = "and" if isinstance(op, ast.BitAnd) else "or"
                return Term(name, self.proposition(p), self.proposition(q))
            case ast.BinOp(op=op, left=x, right=y) if type(op) in _OPERATORS:
                return Term(_OPERATORS[type(op)], self.number(x), self.number(y))
            case ast.BoolOp(op=joiner, values=parts):
                name = "and" if isinstance(joiner, ast.And) else "or"
                return Term(name, *map(self.proposition, parts))
            case ast.Compare(ops=ops) if all(type(op) in _RELATIONS for op in ops):
                if ops[1:] and any(isinstance(op, ast.NotEq) for op in ops):
                    self._fail(node, "a chain cannot hold !=: join the parts with and")
                sides = pairwise(map(self.number, [node.left, *node.comparators]))
                links = zip(ops, sides, strict=True)
                return all_of(*(Term(_RELATIONS[type(op)], *pair) for op, pair in links))
            case ast.Call(func=ast.Name(id="Sum"), keywords=[]):
                return self._sum(node)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(node, name)
            case ast.Call(keywords=[]):
                self._fail(node, "a product needs *")
            case ast.Tuple():
                self._fail(node, "give each hypothesis apart, and write decimals with a point")
        self._fail(node, "this is not part of the language of claims")

    def _as_typed(self, node: ast.expr) -> str:
        """Python has already rounded 0.1 to a float, and made one name of ℓ and l."""
        return ast.get_source_segment(self._text, node) or ""

    def _literal(self, node: ast.expr) -> Term:
        digits = self._as_typed(node).replace("_", "")
        if (found := _DECIMAL.fullmatch(digits)) is None:
            self._fail(node, "write numbers in decimal")
        if len(digits) > MAX_DIGITS or abs(int(found[2] or 0)) > MAX_DIGITS:
            self._fail(node, f"a number may have {MAX_DIGITS} digits")
        return term(Fraction(digits))

    def _name(self, node: ast.expr, name: str) -> Term:
        if name in self._integers:
            return variable(name, INT)
        if name in _NOT_REAL:
            self._fail(node, f"{name} is not a real number (oo may only end the range of a Sum)")
        if name in _UNKNOWN_CONSTANTS:
            self._fail(node, f"{name} is a constant in SymPy, and only E and pi are known here")
        if name in _NUMERIC or name in _LOGICAL or name == "Sum":
            self._fail(node, f"{name} is a function and needs arguments")
        return _CONSTANTS[name] if name in _CONSTANTS else variable(name, REAL)

    def _call(self, node: ast.Call, name: str) -> Term:
        if name not in _NUMERIC and name not in _LOGICAL:
            known = ", ".join(sorted([*_NUMERIC, *_LOGICAL, "Sum"], key=str.lower))
            self._fail(node, f"{name} is not a known function; a product needs * (known: {known})")
        counts, build = _NUMERIC.get(name) or _LOGICAL[name]
        if len(node.args) not in counts:
            self._fail(node, f"{name} cannot take {len(node.args)} arguments")
        if name in ("Max", "Min", "max", "min") and self._depth + len(node.args) > MAX_DEPTH:
            self._fail(node, f"a claim may nest {MAX_DEPTH} operations deep")
        return build(*map(self.number if name in _NUMERIC else self.proposition, node.args))

    def _sum(self, node: ast.Call) -> Term:
        match node.args:
            case [body, ast.Tuple(elts=[ast.Name() as index_name, low, high])]:
                name = self._as_typed(index_name)
                infinite = isinstance(high, ast.Name) and high.id == "oo"
                ends = [self.number(end) for end in ([low] if infinite else [low, high])]
                outer, self._integers = self._integers, self._integers | {name}
                summand = self.number(body)
                self._integers = outer
                index = variable(name, INT)
                return series(summand, index, *ends) if infinite else total(summand, index, *ends)
        self._fail(node, "write a sum as Sum(term, (index, low, high))")
