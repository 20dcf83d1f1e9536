"""Gives `check` random claims, and audits each verdict in Arb with no code of the kernel's.

A claim that is proved must fail at none of many points, and a witness must show what it is said to.
The exit code is 1 if a verdict is wrong.
"""

import argparse
import operator
import random
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import sympy
from flint import arb, ctx, fmpq

from vcforget import check

BITS = 400
INFIX = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
OPPOSITES = {"<": operator.ge, "<=": operator.gt, "==": operator.ne, "!=": operator.eq}
NUMBERS = [Fraction(n) for n in (0, 1, 1, 1, 2, 2, 3, -1, "1/2", "1/3", "3/2", 10, "1/100")]
POWERS = [Fraction(n) for n in (2, 2, 3, -1, -2, 0, "1/2", "1/3", "3/2")]
FUNCTIONS = ["exp", "exp", "exp", "log", "log", "log", "sqrt", "Abs", "floor", "cosh", "tanh"]


class UndefinedError(Exception):
    """Certainly outside a domain."""


def expression(chance, names, depth):
    """A tree of tuples, whose leaves are names and fractions."""

    def smaller():
        return expression(chance, names, depth - 1)

    if depth <= 0 or chance.random() < 0.15:
        return chance.choice(names if chance.random() < 0.65 else NUMBERS)
    kind = chance.choices(["infix", "function", "power", "pair", "whole"], [10, 7, 3, 1, 2])[0]
    if kind == "infix":
        return (chance.choice([*INFIX]), smaller(), smaller())
    if kind == "power":
        return ("**", smaller(), chance.choice([*POWERS, *names]))
    if kind == "pair":
        return (chance.choice(["Max", "Min"]), smaller(), smaller())
    if kind == "whole" and "n" in names:
        summand = expression(chance, ["i", "i", names[0]], depth - 1)
        return chance.choice([("factorial", "n"), ("Sum", summand, chance.choice(NUMBERS[:2]))])
    return (chance.choice(FUNCTIONS), smaller())


def text(tree):
    match tree:
        case Fraction():
            return f"({tree})"
        case str():
            return tree
        case "Sum", summand, low:
            return f"Sum({text(summand)}, (i, {low}, n))"
        case op, left, right if not op.isalpha():
            return f"({text(left)} {op} {text(right)})"
    return f"{tree[0]}({', '.join(map(text, tree[1:]))})"


def ball(x):
    return arb(x) if isinstance(x, fmpq) else x


def value(tree, point):
    """An exact fraction where that is easy, or else a ball, which is NaN if nothing is sure."""
    match tree:
        case Fraction():
            return fmpq(tree.numerator, tree.denominator)
        case str():
            return point[tree]
        case (("Sum" | "factorial"), *_) if point["n"] > 200:
            return arb("nan")
        case "Sum", summand, low:
            if point["n"] < int(low) - 1:
                return arb("nan")  # conventions differ
            steps = range(int(low), int(point["n"]) + 1)
            return sum((value(summand, {**point, "i": fmpq(i)}) for i in steps), fmpq(0))
    op, (x, *rest) = tree[0], [value(part, point) for part in tree[1:]]
    y = rest[0] if rest else x
    if not (ball(x).is_finite() and ball(y).is_finite()):
        return arb("nan")
    if op in ("/", "log", "sqrt", "factorial") and (y < 0 if op != "/" else y == 0):
        raise UndefinedError
    if op == "log" and x == 0:
        raise UndefinedError
    if op in INFIX:
        return INFIX[op](x, y) if type(x) is type(y) else INFIX[op](ball(x), ball(y))
    if op in ("Max", "Min"):
        return getattr(ball(x), op.lower())(ball(y))
    if op == "**":
        return power(x, y)
    return abs(x) if op == "Abs" else getattr(ball(x), {"factorial": "fac"}.get(op, op))()


def power(x, y):
    if (x == 0 and y < 0) or (x < 0 and not ball(y).contains_integer()):
        raise UndefinedError
    if isinstance(y, fmpq) and y.q == 1 and abs(y) <= 64:
        return x ** int(y)
    return fmpq(0) if x == 0 and y > 0 else ball(x) ** ball(y)


def truth(relation, point):
    """True, False, "undefined", or None if Arb cannot tell."""
    try:
        sides = [value(side, point) for side in relation[1:]]
    except UndefinedError:
        return "undefined"
    if not all(isinstance(side, fmpq) for side in sides):
        sides = [*map(ball, sides)]
        if not all(side.is_finite() for side in sides):
            return None
    holds, fails = (table[relation[0]](*sides) for table in (RELATIONS, OPPOSITES))
    return True if holds else False if fails else None


@dataclass(frozen=True)
class Case:
    names: list
    given: list
    claim: tuple

    def __str__(self):
        return f"{text(self.claim)} given {[text(p) for p in self.given]}"

    def verdict(self):
        return check(text(self.claim), [text(p) for p in self.given], ["n"])

    def allows(self, point):
        return all(truth(p, point) is True for p in self.given)

    def points(self, chance, count):
        for _ in range(count):
            point = {name: _drawn(chance, whole=name == "n") for name in self.names}
            if self.allows(point):
                yield point


def _drawn(chance, whole):
    if whole:
        return fmpq(chance.choice([*range(-2, 9), chance.randrange(60), 10**6]))
    near, scale = chance.choice(NUMBERS), fmpq(10) ** chance.choice([-30, -6, -2, -1, 0, 0, 1, 6])
    step = chance.choice([0, *(fmpq(chance.randint(-999, 999), 1000) for _ in range(4))])
    return fmpq(near.numerator, near.denominator) + step * scale


def _candidate(chance):
    names = chance.choice([["x"], ["x"], ["x"], ["x", "y"], ["x", "n"], ["n"]])
    given = []
    for name in names:
        low, high = sorted(chance.sample(sorted({*NUMBERS}), 2))
        low = (
            chance.choice([low, Fraction(0), Fraction(min(high, 1))])
            if name != "n"
            else NUMBERS[chance.randrange(2)]
        )
        given += [(chance.choice(["<", "<="]), low, name)] if chance.random() < 0.85 else []
        given += [("<=", name, high)] if low < high and chance.random() < 0.35 else []
    if chance.random() < 0.1:
        given.append(("<=", expression(chance, names, 2), expression(chance, names, 1)))
    sides = (expression(chance, names, chance.randint(1, 3)) for _ in range(2))
    return Case(names, given, (chance.choices([*RELATIONS], [4, 8, 1, 1])[0], *sides))


def case(seed):
    """Most random claims fail everywhere, so this keeps one that holds at a few points."""
    chance = random.Random(seed)
    with ctx.workprec(BITS):
        while True:
            found = _candidate(chance)
            tried = [truth(found.claim, p) for p in found.points(chance, chance.choice([12, 60]))]
            mentioned = all(name in text(found.claim).replace("exp", "") for name in found.names)
            if mentioned and True in tried and {*tried} <= {True, None}:
                return found


def _from_sympy(number):
    if number.is_Rational:
        return fmpq(int(number.p), int(number.q))
    near = arb(str(sympy.N(number, 100)))
    return near + near * arb(0, 1e-95)


def audit(found, verdict, points=400):
    """ "confirmed", "unconfirmed" if Arb cannot tell, or "WRONG"."""
    with ctx.workprec(BITS):
        if verdict.status == "proved":
            seen = {truth(found.claim, p) for p in found.points(random.Random(0), points)}
            return (
                "WRONG" if seen - {True, None} else "confirmed" if True in seen else "unconfirmed"
            )
        point = dict.fromkeys(found.names, fmpq(0))
        point |= {name: _from_sympy(number) for name, number in verdict.witness.items()}
        allowed = {truth(p, point) for p in found.given}
        shown = truth(found.claim, point)
        expected = False if verdict.status == "refuted" else "undefined"
        if allowed - {True, None} or shown not in (expected, None):
            return "WRONG"
        return "unconfirmed" if None in (shown, *allowed) else "confirmed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="seed of the first claim")
    parser.add_argument("--count", type=int, default=2000)
    options = parser.parse_args()
    counts, times = Counter(), []
    for seed in range(options.first, options.first + options.count):
        found, start = case(seed), time.process_time()
        verdict = found.verdict()
        times.append(time.process_time() - start)
        result = "" if verdict.status == "unknown" else audit(found, verdict)
        counts[f"{verdict.status} {result}"] += 1
        if result == "WRONG" or times[-1] > 10:
            print(f"{seed} {times[-1]:.0f} s {verdict.status} {result}: {found}", flush=True)
    print(*(f"{n:6}  {name}" for name, n in sorted(counts.items())), sep="\n")
    print(f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s")
    return int(any("WRONG" in name for name in counts))


if __name__ == "__main__":
    sys.exit(main())
