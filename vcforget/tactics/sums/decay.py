"""Bounds |t| <= c for every late index, which show that what is left of a series vanishes."""

from collections.abc import Iterable
from functools import cache, reduce

import sympy

from vcforget.kernel.axioms import i, q
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, log
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.syntax import sympy_bridge
from vcforget.tactics import lemmas, neighbours, polynomials, prover
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import at, axiom, lemma, u, v, x, y
from vcforget.tactics.reals import relatives
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sums import gosper, power_series


@lemma(abs(x) <= u, abs(y) <= v, claim=abs(x * y) <= u * v)
def _product() -> list[Fact]:
    return []


def times(context: Context, *bounds: Fact) -> Fact:
    def both(a: Fact, b: Fact) -> Fact:
        rule = _product(x=bounded(a), u=a.claim.args[1], y=bounded(b), v=b.claim.args[1])
        return context.conclude(rule.claim, rule, a, b)

    return reduce(both, bounds)


def plus(context: Context, bounds: Iterable[Fact]) -> Fact:
    def both(a: Fact, b: Fact) -> Fact:
        claim = abs(bounded(a) + bounded(b)) <= a.claim.args[1] + b.claim.args[1]
        return context.conclude(claim, a, b)

    return reduce(both, bounds, constant(context, term(0)))


def bounded(fact: Fact) -> Term:
    return fact.claim.args[0].args[0]


def constant(context: Context, t: Term) -> Fact:
    return context.conclude(abs(t) <= abs(t))


def restated(context: Context, fact: Fact, t: Term) -> Fact:
    same = neighbours.identity(context, t, bounded(fact))
    return context.conclude(abs(t) <= fact.claim.args[1], fact, same)


def of_rational(context: Context, t: Term, index: Term) -> Fact:
    """For a rational function of the index that does not grow."""
    size, powers = polynomials.factors(t)
    own, fixed = (
        sympy_bridge.product(f**k for f, k in powers if (index in f.free) == varies)
        for varies in (True, False)
    )
    limits = (term(10**k) for k in (0, 3, 12))
    limit = next((each for each in limits if not looks_false(context, abs(own) <= each)), term(0))
    return times(context, constant(context, size * fixed), prover.prove(context, abs(own) <= limit))


def of_addend(context: Context, addend: gosper.Addend, index: Term, origin: Term) -> Fact:
    """For a rational function times a power, perhaps over (index - origin)!, past the origin."""
    if not addend.powers:
        return of_rational(context, addend.coefficient, index)
    geometric, count = addend.only("pow", "exp"), neighbours.tidy(index - origin)[0]
    ratio = geometric.ratio(index)
    top, bottom = polynomials.fraction(addend.coefficient)
    factors = [constant(context, substitute(geometric.atoms, {index: origin}))]
    factors.append(of_rational(context, 1 / bottom, index))
    if addend.only("factorial").powers:
        rule = at(power_series.exp_term_bounded(), x=2 * ratio, n=count)
        factors.append(prover.discharged(context, rule))
        ratio = term(1) / 2
    bridge = sympy_bridge.Bridge(polynomial=True)
    shifted = polynomials.cancelled(bridge, substitute(top, {index: index + origin}))
    monomials = [
        times(
            context,
            constant(context, bridge.to_term(size)),
            prover.discharged(context, at(_peak(degree), i=count, x=ratio)),
        )
        for (degree,), size in sympy.Poly(shifted, bridge.to_sympy(index)).terms()
    ]
    return times(context, *factors, plus(context, monomials))


@cache
def _peak(degree: int) -> Fact:
    """i^d·x^i is bounded if |x| < 1, and x is no larger than some q > 0 that is also below 1."""
    context, larger = Context((abs(x) < 1, i >= 1)), (1 + abs(x)) / 2
    within = at(neighbours.power_within(), y=larger, n=i)
    positive = at(_positive_peak(degree), q=larger)
    rule = Context((i >= 1, abs(u) <= v, i**degree * v <= y)).solve(abs(i**degree * u) <= y)
    rule = at(rule, u=x**i, v=larger**i, y=positive.claim.args[1])
    return context.conclude(rule.claim, rule, within, positive)


@cache
def _positive_peak(degree: int) -> Fact:
    """t^d·exp(-t) is at most d^d, since t/d <= exp(t/d)."""
    context, t, r = Context((q > 0, q < 1, i >= 1)), variable("t"), variable("r")
    if degree == 0:
        return context.solve(i**degree * q**i <= 1, lemmas.power_size(x=q, y=i))
    rate = -log(q) / degree
    grown = exp(i * rate)
    scaled = Context((t >= 0, r > 0, t * r <= y, y > 0)).solve((t / y >= 0) & (t / y <= 1 / r))
    raised = Context((t >= 0, t <= r)).solve(t**degree <= r**degree)
    instances = [at(scaled, t=i, r=rate, y=grown), at(raised, t=i / grown, r=1 / rate)]
    known = [lemmas.exp_tangent(x=i * rate), lemmas.exp_sign(x=i * rate), lemmas.log_sign(x=q)]
    inverse = relatives.power_of_exp(i * rate, -degree, i * log(q))
    power = axiom("power_positive_base", x=q, y=i)
    same = context.solve(eq(i**degree * q**i, (i / grown) ** degree), inverse, power, known[1])
    return context.conclude(same.claim.args[0] <= (1 / rate) ** degree, same, *instances, *known)
