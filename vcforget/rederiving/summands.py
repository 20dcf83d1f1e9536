"""What kind of sequence a term in the lag i is. Each answer is a proposal, for `sums` to prove."""

import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

import sympy

from vcforget.derivations.symbols import i
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import function, log
from vcforget.kernel.solver import small_power
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import atoms, parts
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError, product
from vcforget.tactics import geometric, polynomials, screening

_MOST_PARTS = 64  # of a product that is multiplied out
_FAR = 10**30  # a lag at which only the leading power is left
_Monomial = tuple[Term, tuple[Term, ...]]  # a coefficient, and factors that vary with the lag


def _is_polynomial(t: Term) -> bool:
    if i not in t.free or t is i:
        return True
    if t.op == "div":
        return i not in t.args[1].free and _is_polynomial(t.args[0])
    is_product = t.op in ("add", "sub", "neg", "mul") or (small_power(t) or -1) > 0
    return is_product and all(map(_is_polynomial, t.args))


def _monomials(t: Term) -> list[_Monomial]:
    if i not in t.free:
        return [(t, ())]
    if _is_polynomial(t):
        return [(term(1), (t,))]
    x, y = t.args[0], t.args[-1]
    if t.op in ("add", "sub", "neg"):
        last = [(c if t.op == "add" else -c, factors) for c, factors in _monomials(y)]
        return last if t.op == "neg" else _monomials(x) + last
    if t.op == "mul":
        return _multiplied(x, y)
    if t.op == "div" and x is not term(1):
        return _multiplied(x, 1 / y)
    if 2 <= (n := small_power(t) or 0) <= 4:
        return _multiplied(x, x ** (n - 1) if n > 2 else x)
    return [(term(1), (t,))]


def _multiplied(x: Term, y: Term) -> list[_Monomial]:
    found = [(product([c, d]), f + g) for c, f in _monomials(x) for d, g in _monomials(y)]
    if len(found) > _MOST_PARTS:
        raise UntranslatableError(f"multiplied out, they have more than {_MOST_PARTS} terms")
    return found


@dataclass(frozen=True)
class Summand:
    """A coefficient, times factors with a constant ratio, times other factors."""

    coefficient: Term
    geometric: tuple[tuple[Term, Term], ...]  # each with its ratio
    others: tuple[Term, ...]

    @property
    def decay(self) -> Term:
        return product(factor for factor, _ in self.geometric)

    @property
    def ratio(self) -> Term:
        return product(ratio for _, ratio in self.geometric)

    @property
    def plain(self) -> Term:
        return product([self.coefficient, *self.others])

    @property
    def whole(self) -> Term:
        return product([self.plain, self.decay])


def summands(t: Term) -> list[Summand]:
    """Parts that add up to `t`, by algebra alone."""
    alike: dict[tuple[Term, ...], list[Term]] = defaultdict(list)
    order = {factor: place for place, factor in enumerate(parts(t))}
    for coefficient, factors in _monomials(t):
        alike[tuple(sorted(factors, key=lambda f: order.get(f, -1)))].append(coefficient)
    found = []
    for factors, (first, *more) in alike.items():
        ratios = [(f, _ratio(f)) for f in factors]
        geometric = tuple((f, ratio) for f, ratio in ratios if ratio is not None)
        found.append(Summand(sum(more, first), geometric, tuple(f for f, r in ratios if r is None)))
    return found


def _ratio(factor: Term) -> Term | None:
    return geometric.ratio(function(i, factor)) if any(i in a.free for a in atoms(factor)) else None


def antidifference(summand: Summand) -> Term | None:
    """G with G(i) − G(i + 1) equal to a polynomial, or to one times a geometric sequence."""
    if not _is_polynomial(summand.plain) or polynomials.degree(summand.plain) > 20:
        return None
    bridge, j = Bridge(polynomial=True), sympy.Dummy(integer=True)
    e, lag, q = map(bridge.to_sympy, (summand.plain, i, summand.ratio))
    if q == 1:
        before = sympy.summation(sympy.expand(e.subs(lag, j)), (j, 0, lag - 1))
        return product([bridge.to_term(sympy.factor(-before)), summand.decay])
    found, scale = sympy.S.Zero, 1 / (1 - q)
    while e != 0:
        found, scale = found + scale * e, scale * q / (1 - q)
        e = sympy.expand(e.subs(lag, lag + 1) - e)
    return bridge.to_term(found) * summand.decay


@dataclass(frozen=True)
class Power:
    """(offset + slope·i) to the power −exponent."""

    offset: Term
    slope: Term
    exponent: Term

    @property
    def decay(self) -> Term:
        return (self.offset + self.slope * i) ** -self.exponent


def as_power(t: Term) -> tuple[Term, Power] | None:
    """`t` as a coefficient times a power that does not grow."""
    bridge = Bridge(positive=t.free)
    e, lag = bridge.to_sympy(t), bridge.to_sympy(i)
    coefficient, rest = e.as_independent(lag, as_Add=False)
    base, exponent = sympy.powsimp(rest, combine="exp").as_base_exp()
    if exponent.has(lag) or exponent.is_positive or not base.has(lag) or base.diff(lag).has(lag):
        return None
    pieces = (base.subs(lag, 0), base.diff(lag), -exponent)
    return bridge.to_term(coefficient), Power(*map(bridge.to_term, pieces))


def at(t: Term, lag: Term | int) -> Term:
    return substitute(t, {i: lag})


def estimate(t: Term) -> Fraction:
    return screening.middle(Evaluator().value(t, {}))


def like_power(t: Term) -> Power | None:
    """The power that a sequence of numbers follows in the end, bending where the sequence does."""
    try:
        falling = estimate(log(at(t, _FAR) / at(t, 10 * _FAR)) / log(10))
        exponent = term(falling.limit_denominator(1000))
        if not 0 < exponent.value <= 40:
            return None
        leading = estimate(log(at(t, _FAR)) + exponent * log(_FAR))
        peak = max(estimate(at(t, lag)) for lag in lags_from(0))
        offset = math.exp((leading - estimate(log(peak))) / exponent.value)
    except (RefusedError, OverflowError):
        return None
    return Power(term(max(1, round(offset))), term(1), exponent)


def lags_from(start: int) -> list[int]:
    """Every lag at first, and then fewer and fewer."""
    return sorted({start + int(1.2**k) - 1 for k in range(120)} | {_FAR})


def rounded(x: Fraction, *, up: bool, digits: int = 9) -> Term:
    """A short number strictly on one side of x, unless x is 0."""
    if x == 0:
        return term(0)
    size = (abs(x.numerator).bit_length() - x.denominator.bit_length()) * math.log10(2)
    unit = Fraction(10) ** (math.floor(size) - digits)
    return term((round(x / unit) + (1 if up else -1)) * unit)


def either_side(t: Term, digits: int = 9) -> tuple[Term, Term]:
    """Short numbers below and above a term without variables: its value, if that is short."""
    value = Evaluator().value(t, {})
    if value.exact is not None and value.exact.denominator < 10**digits:
        return term(value.exact), term(value.exact)
    middle = screening.middle(value)
    return rounded(middle, up=False, digits=digits), rounded(middle, up=True, digits=digits)
