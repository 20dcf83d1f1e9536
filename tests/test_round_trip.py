"""A statement is printed and read back, and both are compared with plain Python at points."""

import operator
import random
from collections import Counter
from fractions import Fraction

from vcforget.errors import InputError
from vcforget.kernel.definedness import defined
from vcforget.kernel.enclosures import Enclosure
from vcforget.kernel.evaluation import Evaluator
from vcforget.syntax.parser import parse
from vcforget.syntax.sympy_bridge import as_sympy, as_term

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RELATIONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
VALUES = [Fraction(n) for n in (0, 0, 1, -1, 2, "1/2")]


def number(chance, depth):
    """Its text, and a function of a point that raises where it has no value."""
    if depth == 0:
        leaf = chance.choice("xxyyz012")
        return leaf, lambda point: point[leaf] if leaf in point else Fraction(leaf)
    (a, f), (b, g) = (number(chance, chance.randrange(depth)) for _ in range(2))
    op = chance.choice([*ARITHMETIC, "/", "power", "Max", "Piecewise"])
    if op == "power":
        return f"({a})**(-2)", lambda point: f(point) ** -2
    if op == "Max":
        return f"Max({a}, {b})", lambda point: max(f(point), g(point))
    if op == "Piecewise":
        p, holds = proposition(chance, depth - 1)
        pick = {True: f, False: g, None: lambda point: 1 / 0}
        return f"Piecewise(({a}, {p}), ({b}, True))", lambda point: pick[holds(point)](point)
    return f"({a} {op} {b})", lambda point: ARITHMETIC[op](f(point), g(point))


def either(p, q):
    return True if True in (p, q) else None if None in (p, q) else False


def denied(p):
    return None if p is None else not p


def proposition(chance, depth):
    """Its text, and a function of a point that gives True, False or, if undefined, None."""
    if depth == 0:
        (a, f), (b, g) = number(chance, chance.randrange(3)), number(chance, 0)
        op = chance.choice([*RELATIONS])

        def holds(point):
            try:
                return RELATIONS[op](f(point), g(point))
            except ZeroDivisionError:
                return None

        return f"{a} {op} {b}", holds
    (a, p), (b, q) = (proposition(chance, chance.randrange(depth)) for _ in range(2))
    return chance.choice(
        [
            (f"({a} or {b})", lambda at: either(p(at), q(at))),
            (f"({a} and {b})", lambda at: denied(either(denied(p(at)), denied(q(at))))),
            (f"Implies({a}, {b})", lambda at: either(denied(p(at)), q(at))),
            (f"Not({a})", lambda at: denied(p(at))),
        ]
    )


def value(t, point):
    return Evaluator().value(t, {v: Enclosure.of(point[v.value]) for v in t.free})


def test_what_is_read_means_what_was_typed_and_is_printed_alike():
    chance, seen = random.Random(0), Counter()
    for _ in range(300):
        text, holds = proposition(chance, 2)
        first = parse(text)
        printed = as_sympy(first)
        readings = [first, as_term(printed)]
        try:
            readings.append(parse(str(printed)))
        except InputError:
            seen["unreadable"] += 1
        for _ in range(8):
            point = {name: chance.choice(VALUES) for name in "xyz"}
            truth = holds(point)
            for t in readings:
                is_certain = value(defined(t), point) is True
                assert value(t, point) is truth or not is_certain, (text, t, point)
                assert truth is not None or not is_certain, (text, t, point)
                if truth:  # as a hypothesis it keeps the point, and as a claim it is not undefined
                    assert value(defined(t, generous=True), point) is not False, (text, t, point)
            seen[truth, is_certain] += 1
    assert min(seen[True, True], seen[False, True], seen[None, False]) > 100
    assert seen["unreadable"] == 0
