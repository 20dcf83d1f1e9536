"""Seeded random expressions and extreme points, on which generated code is compared with Arb."""

import math
import random
from fractions import Fraction

import numpy as np
from arb_reference import is_right, true_value
from flint import arb, ctx

from vcforget.codegen.definitions import Definition
from vcforget.codegen.operations import (
    EXP_CUBIC_REMAINDER,
    EXP_REMAINDER,
    LOG_REMAINDER,
    STIRLING_REMAINDER,
    k,
    n,
    x,
    y,
)
from vcforget.codegen.programs import Program
from vcforget.codegen.rounded import ROUNDED, UNIT, as_rounded
from vcforget.kernel.language import PI, E, binomial, choose, exp, factorial, indicator, log, sqrt
from vcforget.kernel.terms import Term, substitute, term

VARIABLES = (x, y, n, k)
NUMBERS = (0, 1, 1, 2, 3, 10, -1, Fraction(1, 2), Fraction(1, 3), Fraction(1, 10), 10**20)
UNARY = ("neg", "abs", "exp", "log", "sqrt", "sinh", "cosh", "tanh", "floor", "ceiling")
PATTERNS = (
    *(Term(op, x) for op in (*UNARY, "exp", "log", "normal_tail")),
    *(Term(op, x, y) for op in ("add", "sub", "mul", "div") * 4 + ("pow", "max", "min")),
    *(x**power for power in (2, 3, -1, Fraction(1, 3), Fraction(2, 3), Fraction(-3, 2))),
    *(log(1 + x), exp(x) - 1, log(x) / log(2), log(x) / log(10), sqrt(x**2 + y**2)),
    *(EXP_REMAINDER, EXP_CUBIC_REMAINDER, LOG_REMAINDER),
)
COUNTING = (factorial(n), log(factorial(n)), binomial(n, k), STIRLING_REMAINDER, x**n, n * k, n - k)
COUNTING += (Term("floor", n / k),)
EDGES = (0, 1, 2, 3, 0.5, 0.1, 8, 10, 1000, 709.78, 745.13, 2.0**53, 2.0**-1022, 5e-324, 1.7e308)


def expression(chance, depth):
    def inner():
        return expression(chance, depth - chance.choice([1, 1, 2]))

    def whole():
        return chance.choice([n, k, n, k, n + 1, n - k, Term("floor", inner())])

    if depth <= 0:
        return term(chance.choice([x, y, x, y, n, k, chance.choice([*NUMBERS, PI, E])]))
    if (kind := chance.random()) < 0.1:
        tests = [Term(chance.choice(["lt", "ge", "eq", "ne"]), inner(), inner()) for _ in range(2)]
        test = chance.choice([tests[0], tests[0] & tests[1], tests[0] | ~tests[1]])
        return indicator(test) if kind < 0.02 else choose(test, inner(), inner())
    if kind < 0.2:
        return substitute(chance.choice(COUNTING), {n: whole(), k: whole(), x: inner()})
    return substitute(chance.choice(PATTERNS), {x: inner(), y: inner()})


def real(chance, near):
    sign = chance.choice([1, 1, -1])
    if (kind := chance.random()) < 0.5:
        return sign * 10 ** chance.uniform(*chance.choice([(-2, 3), (-20, 20), (-323, 308)]))
    centre = sign * float(chance.choice(EDGES)) if kind < 0.8 else near
    return centre * (1 - chance.choice([0, 0, 1]) * 10 ** -chance.uniform(1, 16))


def point(chance):
    first = real(chance, 1.0)
    size = chance.choice([5, 200, 5000, 10**9, 2**54, 2**62])
    count = chance.randrange(-1, size)
    other = chance.choice([chance.randrange(-2, 30), count - chance.randrange(3), count // 2])
    return first, real(chance, first), count, other


def beyond_their_bounds(t, known):
    """Of points with their true values, those where the doubles are further off than they say."""
    columns = [np.array([at[v] for at, _ in known]).squeeze() for v in t.free]
    with np.errstate(all="raise"):
        found = Program(t, t.free)(ROUNDED, *map(as_rounded, columns))
    values, absolute = (np.broadcast_to(z, len(known)) for z in (found.value, found.absolute))
    beyond = []
    with ctx.workprec(200):
        for (at, ball), value, more in zip(known, values.tolist(), absolute.tolist(), strict=True):
            bound = (found.relative * abs(arb(value)) + (more or 0)) * UNIT
            if abs(ball - value) > bound * 1.01 or (math.isinf(value) and math.isfinite(more or 0)):
                beyond.append((t, at, ball, value))
    return beyond


def compared(seed, points=20):
    """The misses, how many values were compared, and how many more were refused as too hard."""
    chance = random.Random(seed)
    t = expression(chance, chance.choice([1, 2, 2, 3, 4]))
    formula = Definition({v: v.value for v in VARIABLES}, [t]).formula()
    known, alone, refused = [], [], 0
    for _ in range(points):
        at = dict(zip(VARIABLES, point(chance), strict=True))
        if (ball := true_value(t, at)) is not None:
            try:
                alone.append(formula(*at.values()))
                known.append((at, ball))
            except ValueError:
                refused += 1
    if not known:
        return [], 0, refused
    together = formula(*(np.array([at[v] for at, _ in known]) for v in VARIABLES))
    pairs = [*zip(known * 2, [*alone, *together], strict=True)]
    misses = [(t, at, ball, value) for (at, ball), value in pairs if not is_right(value, ball)]
    for some in (known, *([each] for each in known)):
        misses += beyond_their_bounds(t, some)
    return misses, len(pairs), refused
