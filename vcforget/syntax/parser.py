"""Reads a claim from text. Python's parser finds the structure, and nothing is run."""

import ast
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, zip_longest
from typing import Any

from vcforget.kernel.errors import MalformedError
from vcforget.kernel.language import FALSE, OUTCOME, SPACE, TRUE, all_of, forall
from vcforget.kernel.sorts import BOOL, INT, REAL, Sort
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax import constructs, known, probability
from vcforget.syntax.constructs import (
    ABOVE,
    BELOW,
    NO_VECTORS,
    BadIndexError,
    End,
    NotAnIntegerError,
)
from vcforget.syntax.declarations import Declared, taking
from vcforget.syntax.probability import RANDOM, RANDOM_SEQUENCE
from vcforget.syntax.sizes import MAX_DEPTH, past_limits
from vcforget.syntax.typed_text import TypedText

MAX_INDICES = 4
MAX_LIMITS = 4  # inside one another, since each may be read twice

_SIDES = (None, "+", "-", "+-")
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
_RELATIONS = {
    **{ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
}


def _several(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def parse(text: str, declared: Declared | Collection[str] = ()) -> Term:
    """The proposition that the text states. A plain list of names declares them integers."""
    reader = _Reader(text, declared)
    return reader.proposition(reader.tree())


def parse_number(text: str, declared: Declared | Collection[str] = ()) -> Term:
    reader = _Reader(text, declared)
    return reader.number(reader.tree())


class _Reader(TypedText):
    def __init__(self, text: str, declared: Declared | Collection[str]) -> None:
        names = declared if isinstance(declared, Declared) else Declared(frozenset(declared))
        super().__init__(text)
        self._integers, self._depth = set(names.integers), 0
        self._random, self._functions = names.random, names.functions
        self._reals: set[str] = set()  # bound here, whatever they name elsewhere
        self._limits = 0  # around what is being read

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
        self._require_room(node, 0)
        try:
            result = self._build(node)
        except MalformedError:
            self._fail(node, constructs.NOT_WHOLE.format("this"), NotAnIntegerError)
        if (reason := past_limits(result)) is not None:
            self._fail(node, reason)
        self._depth -= 1
        return result

    def _require_room(self, node: ast.expr, levels: int) -> None:
        if self._depth + levels > MAX_DEPTH:
            self._fail(node, f"a claim may nest {MAX_DEPTH} operations deep; a + b + c is two")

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
                joined = "and" if isinstance(op, ast.BitAnd) else "or"
                return Term(joined, self.proposition(p), self.proposition(q))
            case ast.BinOp(op=op, left=x, right=y) if type(op) in _OPERATORS:
                return Term(_OPERATORS[type(op)], self.number(x), self.number(y))
            case ast.BoolOp(op=joiner, values=parts):
                joined = "and" if isinstance(joiner, ast.And) else "or"
                return Term(joined, *map(self.proposition, parts))
            case ast.Compare(ops=ops) if all(type(op) in _RELATIONS for op in ops):
                if ops[1:] and any(isinstance(op, ast.NotEq) for op in ops):
                    self._fail(node, "a chain cannot hold !=: join the parts with and")
                sides = [*pairwise(map(self._end, [node.left, *node.comparators]))]
                self._refuse_factorial_sign(node.left, *sides[0])
                link = partial(self._meaning, node, constructs.compared)
                links = zip(ops, sides, strict=True)
                return all_of(*(link(_RELATIONS[type(op)], *pair) for op, pair in links))
            case ast.Compare(ops=[ast.Is()], comparators=[law]):  # as ~ has been respelled
                return self._distributed(node.left, law)
            case ast.Subscript(slice=inside) if self._stem(node) in known.MEANS:
                return self._mean(node, self._stem(node), _several(inside))
            case ast.Subscript():
                if self._is_random(node):
                    return self._entry(node, RANDOM)(OUTCOME)
                return self._entry(node, REAL)
            case ast.Call(func=ast.Name() | ast.Subscript() as f, keywords=[], args=[_, *_]) if (
                self._stem(f) in self._functions
            ):
                sort = taking([REAL] * len(node.args), REAL)
                is_plain = isinstance(f, ast.Name)
                whole = self._entry(f, sort) if not is_plain else variable(self._stem(f), sort)
                return whole(*map(self.number, node.args))
            case ast.BinOp(op=ast.MatMult()) | ast.Attribute(attr="T") | ast.List():
                self._fail(node, NO_VECTORS)
            case ast.Call(func=ast.Name() as name, keywords=[]):
                return self._call(node, unicodedata.normalize("NFKC", self._as_typed(name)))
            case ast.Call(keywords=[]):
                self._fail(node, "a product needs *")
            case ast.Tuple():
                self._fail(node, "give each hypothesis apart, and write decimals with a point")
        self._fail(node, "this is not part of the language of claims")

    def _name(self, node: ast.expr, name: str) -> Term:
        if name in self._integers:
            return variable(name, INT)
        if name in self._reals:
            return variable(name, REAL)
        if name in self._random:
            return variable(name, RANDOM)(OUTCOME)
        if name in self._functions:
            self._fail(node, f"{name} is a function, so it takes an argument, as in {name}(x)")
        if name in known.NOT_REAL:
            self._fail(node, constructs.NOT_REAL.format(name))
        if name in known.UNKNOWN_CONSTANTS:
            self._fail(node, f"{name} is a constant in SymPy, and only E and pi are known here")
        return known.CONSTANTS[name] if name in known.CONSTANTS else variable(name, REAL)

    def _end(self, node: ast.expr) -> End:
        match node:
            case ast.Name(id="oo") | ast.UnaryOp(op=ast.UAdd(), operand=ast.Name(id="oo")):
                return ABOVE
            case ast.UnaryOp(op=ast.USub(), operand=ast.Name(id="oo")):
                return BELOW
        return self.number(node)

    def _is_random(self, node: ast.expr) -> bool:
        return self._stem(node) in self._random

    def _entry(self, node: Any, result: Sort) -> Term:
        indices, name = _several(node.slice), self._stem(node)
        if any(isinstance(index, ast.Slice) for index in indices):
            self._fail(node, NO_VECTORS)
        if not isinstance(node.value, ast.Name) or not 0 < len(indices) <= MAX_INDICES:
            self._fail(node, "a sequence or an array is a name with its indices: a[i] or a[i, j]")
        if name in self._integers:
            self._fail(node, f"{name} is both an integer and a sequence, whose terms are real")
        if name in self._functions and result == REAL:
            self._fail(node, f"{name} is a function: write {name}(x), or {name}[i](x) for several")
        if name.lower() in known.NEVER_SEQUENCES:
            self._fail(node, f"{name}[...] would be a term of a sequence: use round brackets")
        if name == "P" and isinstance(indices[0], ast.Compare):
            self._fail(node, known.MEANT["P"])
        return self._meaning(node, constructs.entry, name, [*map(self.number, indices)], result)

    def _mean(self, node: ast.expr, kind: str, inside: list[ast.expr]) -> Term:
        bars = (x for part in inside for x in ast.walk(part) if isinstance(x, ast.BinOp))
        if any(isinstance(x.op, ast.BitOr) for x in bars):
            self._fail(node, known.NOT_GIVEN[kind == "Pr"])
        law = SPACE
        match inside:
            case [body, ast.Call(func=ast.Name(id="Past"), args=[time, *seen], keywords=[])]:
                if not all(isinstance(x, ast.Name) and self._is_random(x) for x in seen):
                    self._fail(inside[1], "write Past(t), or Past(t, X, Y) of random sequences")
                sequences = [variable(self._stem(x), RANDOM_SEQUENCE) for x in seen]
                law = self._meaning(time, probability.past, self.number(time), sequences)
            case [body]:
                pass
            case _:
                self._fail(node, known.NOT_GIVEN[kind == "Pr"].replace("|", "a comma", 1))
        read = self.proposition if kind == "Pr" else self.number
        return self._meaning(node, known.MEANS[kind], read(body), law)

    def _distributed(self, subject: ast.expr, node: ast.expr) -> Term:
        laws = {law: f"{law}({', '.join(names)})" for law, names in probability.LAWS.items()}
        if not isinstance(node, ast.Call) or (law := self._as_typed(node.func)) not in laws:
            self._fail(node, f"after ~ comes a law: {', '.join(laws.values())}")
        parameters = list[Term]()
        for x, role in zip_longest(node.args, probability.LAWS[law][: len(node.args)]):
            match x:
                case ast.Compare(ast.Name(id=name), [ast.Eq()], [value]) if name == role:
                    parameters.append(self.number(value))  # sd= has been respelled as sd==
                case ast.Compare():
                    self._fail(x, f"write {laws[law]}")
                case _:
                    parameters.append(self.number(x))
                    if role == "sd":
                        self._meaning(x, probability.refuse_variance, parameters[-1])
        return self._meaning(node, probability.distributed, self.number(subject), law, *parameters)

    def _independent(self, node: ast.Call) -> Term:
        match node.args:
            case [ast.Name() as name] if self._is_random(name):
                i = variable("i", INT)
                terms = variable(self._stem(name), RANDOM_SEQUENCE)(i, OUTCOME)
                return probability.independent_terms(terms, i)
            case [_, ast.Tuple()]:
                return self._ranged(node, "Independent")
        return self._meaning(node, probability.independent, *map(self.number, node.args))

    def _call(self, node: ast.Call, name: str) -> Term:
        name = known.SYNONYMS.get(name, name)
        special: dict[str, Callable[[ast.Call], Term]] = {
            **{"Limit": self._limit, "diff": self._derivative, "Piecewise": self._piecewise},
            **{"Subs": self._substitution, "Independent": self._independent},
            **{kind: partial(self._mean, kind=kind, inside=node.args) for kind in ("Pr", "Var")},
        }
        if name in special:
            return special[name](node)
        if name in known.EXTREMES and any(isinstance(x, ast.Tuple) for x in node.args):
            return self._ranged(node, name.title())
        if name in constructs.RANGED and name not in known.EXTREMES:
            return self._ranged(node, name)
        if name in known.MEANT:
            self._fail(node, known.MEANT[name])
        if name not in known.NUMERIC and name not in known.LOGICAL:
            names = sorted(
                {*known.NUMERIC, *known.LOGICAL, *constructs.RANGED, *special}, key=str.lower
            )
            self._fail(
                node,
                f"{name} is not a known function; a product needs *, a term of a sequence is "
                f"{name}[i], and any function is listed in `functions` (known: {', '.join(names)})",
            )
        counts, build = known.NUMERIC.get(name) or known.LOGICAL[name]
        if len(node.args) not in counts:
            self._fail(node, f"{name} cannot take {len(node.args)} arguments")
        if name in known.EXTREMES and len(node.args) == 1:
            self._fail(node, f"{name} compares two or more values: {known.USAGE[name.title()]}")
        self._require_room(node, len(node.args) * (name in known.EXTREMES))
        part = self._end if name in known.COMPARISONS else self.number
        parts = map(part if name in known.NUMERIC else self.proposition, node.args)
        return self._meaning(node, build, *parts)

    @contextmanager
    def _binding(self, name: str, sort: Sort) -> Iterator[Term]:
        if name in self._random | self._functions:
            self._fail_at(0, f"{name} is random or a function, so nothing can run over it")
        outer = self._integers, self._reals
        self._integers = self._integers | {name} if sort == INT else self._integers - {name}
        self._reals = self._reals | {name}
        try:
            yield variable(name, sort)
        finally:
            self._integers, self._reals = outer

    def _ranged(self, node: ast.Call, kind: str) -> Term:
        """In ForAll, a name without a range runs over all the values of its sort."""
        ranges = [_several(x) for x in node.args[1:]]
        sizes, is_claim = (1, 3) if kind == "ForAll" else (3,), kind in ("ForAll", "Exists")
        if not ranges or not all(len(x) in sizes and isinstance(x[0], ast.Name) for x in ranges):
            self._fail(node, f"write {known.USAGE[kind]}")
        self._require_room(node, len(ranges))
        uses = [(self._as_typed(name), self._names_in(*ends)) for name, *ends in ranges]
        order = self._meaning(node, constructs.inside_out, kind, uses)

        def nested(places: list[int]) -> Term:
            if not places:
                return (self.proposition if is_claim else self.number)(node.args[0])
            name, *ends = ranges[places[-1]]
            if not ends:
                sort = INT if self._as_typed(name) in self._integers else REAL
                with self._binding(self._as_typed(name), sort) as bound:
                    body = nested(places[:-1])
                if bound not in body.free:
                    self._fail(name, f"this ForAll says nothing about {bound.value}")
                return forall(bound, body)
            low, high = map(self._end, ends)
            with self._binding(self._as_typed(name), REAL if kind == "Integral" else INT) as bound:
                body = nested(places[:-1])
            if bound.value == "i":
                self._refuse_p_sub_i(node.args[0])
            if (is_claim or kind in ("Max", "Min")) and bound.value not in self._integers:
                self._meaning(name, constructs.require_evident_index, kind, body, bound)
            return self._meaning(node, constructs.over_range, kind, body, bound, low, high)

        return nested(order if any(x[1:] for x in ranges) else order[::-1])

    def _limit(self, node: ast.Call) -> Term:
        match node.args[3:]:
            case []:
                side: object = None
            case [ast.Constant(value=side)]:
                pass
            case [ast.Compare(ast.Name(id="dir"), [ast.Eq()], [ast.Constant(value=side)])]:
                pass  # dir= has been respelled as dir==
            case _:
                side = ""
        if not node.args[2:] or not isinstance(node.args[1], ast.Name) or side not in _SIDES:
            self._fail(node, 'write Limit(term, x, point), perhaps with dir="+", "-" or "+-"')
        name, point, depth = self._as_typed(node.args[1]), self._end(node.args[2]), self._depth

        if (limits := self._limits) == MAX_LIMITS:
            self._fail(node, f"limits may nest {MAX_LIMITS} deep")

        def over(sort: Sort) -> Term:
            self._depth, self._limits = depth, limits + 1
            with self._binding(name, sort) as x:
                body = self.number(node.args[0])
            self._limits = limits
            return self._meaning(node, constructs.limit_at, body, x, point, side)

        if name not in self._integers:
            try:
                return over(REAL)
            except (NotAnIntegerError, BadIndexError):  # as in Limit(a[n], n, oo)
                if isinstance(point, Term):
                    raise
        return over(INT)

    def _derivative(self, node: ast.Call) -> Term:
        by: list[Term] = []
        for pair in (a.elts for a in node.args[1:] if isinstance(a, ast.Tuple)):
            if pair[1:] and not isinstance(pair[1], ast.Constant):  # (x, n) is n times in x
                self._fail(pair[1], "the order of a derivative must be a number")
        parts = [x for a in node.args[1:] for x in (a.elts if isinstance(a, ast.Tuple) else [a])]
        for before, part in pairwise([None, *parts]):
            match before, part:
                case _, ast.Name():
                    by.append(self.number(part))
                case ast.Name(), ast.Constant(value=int() as order) if order >= 1:
                    by += by[-1:] * min(order - 1, constructs.MAX_ORDER)
                case _:
                    by.clear()
                    break
        if not by:
            self._fail(node, "write diff(term, x), or diff(term, x, 2) for a second derivative")
        return self._meaning(node, constructs.derivative, self.number(node.args[0]), by)

    def _substitution(self, node: ast.Call) -> Term:
        match node.args:
            case [body, ast.Name() as name, value]:
                point = self.number(value)
                with self._binding(self._as_typed(name), REAL) as x:
                    return substitute(self.number(body), {x: point})
        self._fail(node, "write Subs(term, x, value)")

    def _piecewise(self, node: ast.Call) -> Term:
        pairs = [x.elts for x in node.args if isinstance(x, ast.Tuple) and len(x.elts) == 2]
        if not pairs or len(pairs) != len(node.args):
            self._fail(node, "write Piecewise((value, condition), ..., (value, True))")
        self._require_room(node, len(pairs))
        return constructs.piecewise([(self.number(x), self.proposition(p)) for x, p in pairs])
