"""Closed forms of sums and series that telescope. Gosper's algorithm proposes the differences."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache

import sympy
from sympy.concrete.gosper import gosper_term

from vcforget.kernel import facts
from vcforget.kernel.axioms import F, G, c, i, m, n, q
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts, eq, exp, forall, function, implies, log, total
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import atoms, parts
from vcforget.tactics import lemmas, polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import relatives

_MAX_PARTS, _MAX_DEGREE, _MAX_SHIFT = 30, 6, 12
_GIVING_UP = (StuckError, RefusedError, MalformedError, sympy_bridge.UntranslatableError)


def closed_forms(context: Context, found: Sequence[Term]) -> Iterator[Fact]:
    plain = Context(
        tuple(p for p in context.given if not any(map(is_sum, atoms(p)))), context.budget
    )
    for body, low, *high in dict.fromkeys(atom.args for atom in found if is_sum(atom)):
        context.budget.spend(60)
        with suppress(*_GIVING_UP):
            index = plain.fresh(body.args[0], body, low, *high)
            factor, ratio, rest = _antidifference(body(index), index)
            whole = function(index, factor * rest)
            if high:
                rule = at(_telescoping(), F=body, G=whole, m=low, n=high[0])
                yield prover.discharged(plain, rule)
            else:
                yield _series(plain, body, whole, low, (factor, ratio, rest))


def is_sum(t: Term) -> bool:
    return t.op in ("sum", "series", "summable")


@lru_cache(maxsize=256)
def _antidifference(summand: Term, index: Term) -> tuple[Term, Term, Term]:
    """A rational function, and the ratio and value of a geometric term. Their product is G."""
    powers = [atom for atom in atoms(summand) if index in atom.free]
    if len(parts(summand)) > _MAX_PARTS or any(a.op not in ("pow", "exp") for a in powers):
        raise sympy_bridge.UntranslatableError("not a rational function times a power")
    constant, factors = polynomials.factors(summand)
    geometric = sympy_bridge.product(f**k for f, k in factors if f in powers)
    plain = constant * sympy_bridge.product(f**k for f, k in factors if f not in powers)
    ratio = prover.ratio(function(index, geometric))
    if ratio is None or polynomials.degree(plain) > 2 * _MAX_DEGREE or {*powers} & {*atoms(plain)}:
        raise sympy_bridge.UntranslatableError("not a rational function times a power")
    shifts = [abs(n) for part in parts(plain.args[1]) if (n := rational(part)) is not None]
    if max(shifts, default=0) > _MAX_SHIFT:  # Gosper's work grows with the distance between roots
        raise sympy_bridge.UntranslatableError("too far to telescope")
    bridge, base = sympy_bridge.Bridge(polynomial=True), sympy.Dummy()
    e, k, r = map(bridge.to_sympy, (plain, index, ratio))
    multiple = (
        gosper_term(e * (1 if r == 1 else base**k), k) if k in e.free_symbols or r != 1 else k
    )
    if multiple is None:
        raise sympy_bridge.UntranslatableError("it does not telescope")
    factor = sympy.cancel((multiple * e).subs(base, r))
    if r == 1 and not (whole := sympy.div(*sympy.fraction(factor), k)[0]).has(k):
        factor = sympy.cancel(factor - whole)  # so that G tends to 0
    return bridge.to_term(factor), ratio, geometric


@cache
def _telescoping() -> Fact:
    differences = forall(i, implies((m <= i) & (i <= n), eq(F(i), G(i + 1) - G(i))))
    k = variable("k", i.sort)
    claim = function(k, implies(k <= n, eq(total(F(i), i, m, k), G(k + 1) - G(m))))
    context = Context((differences,))
    base = context.conclude(claim(m - 1), axiom("sum_empty", n=m - 1))
    reasons = [axiom("sum_next", n=k), facts.specialise(differences.args[0], k + 1)]
    step = context.supposing(m - 1 <= k, claim(k)).conclude(claim(k + 1), *reasons)
    return at(lemmas.induction(context, claim(k), k, m - 1, base, step), k=n)


def _series(context: Context, body: Term, whole: Term, low: Term, form: Sequence[Term]) -> Fact:
    factor, ratio, rest = form
    index = whole.args[0]
    start = term(1) if ratio != term(1) else abs(low) + 1
    later = context.supposing(start <= index)
    size = abs(whole(index) * index)
    if ratio == term(1):
        limits = (term(10**k) for k in (0, 3, 12))
        limit = next((each for each in limits if not looks_false(later, size <= each)), term(0))
        small = prover.prove(later, size <= limit)
    else:
        small = _decaying(later, size, index, factor * index * rest / ratio**index, ratio)
    rule = axiom("series_telescoping", F=body, G=whole, m=low, k=start, c=small.claim.args[1])
    return prover.discharged(context, rule, [context.closing(small, index, start <= index)])


def _decaying(context: Context, size: Term, index: Term, polynomial: Term, ratio: Term) -> Fact:
    """A bound on |polynomial * ratio**index|, one power of the index at a time."""
    bridge = sympy_bridge.Bridge()
    e, k = sympy.simplify(bridge.to_sympy(polynomial)), bridge.to_sympy(index)
    if not e.is_polynomial(k):
        raise sympy_bridge.UntranslatableError("not a polynomial")
    monomials = sympy.Poly(e, k).terms()
    bounds = [at(_peak(d), c=bridge.to_term(a), i=index, q=ratio) for (d,), a in monomials]
    bounds = [prover.discharged(context, bound) for bound in bounds]
    added = sum((bound.claim.args[0].args[0] for bound in bounds), term(0))
    same = prover.prove(context, eq(size.args[0], added))
    return context.conclude(size <= sum(bound.claim.args[1] for bound in bounds), same, *bounds)


@cache
def _peak(degree: int) -> Fact:
    """t**d * exp(-t) is at most d**d, since t/d <= exp(t/d)."""
    context, t, r = Context((q > 0, q < 1, i >= 1)), variable("t"), variable("r")
    rate = -log(q) / degree
    grown = exp(i * rate)
    rule = Context((t >= 0, r > 0, t * r <= lemmas.y, lemmas.y > 0))
    scaled = rule.solve((t / lemmas.y >= 0) & (t / lemmas.y <= 1 / r))
    raised = Context((t >= 0, t <= r)).solve(abs(c * t**degree) <= abs(c) * r**degree)
    instances = [at(scaled, t=i, r=rate, y=grown), at(raised, t=i / grown, r=1 / rate)]
    known = [lemmas.exp_tangent(x=i * rate), lemmas.exp_sign(x=i * rate), lemmas.log_sign(x=q)]
    inverse = relatives.power_of_exp(i * rate, -degree, i * log(q))
    power = axiom("power_positive_base", x=q, y=i)
    same = context.solve(
        eq(c * (i**degree * q**i), c * (i / grown) ** degree), inverse, power, known[1]
    )
    claim = abs(same.claim.args[0]) <= abs(c) * (1 / rate) ** degree
    return context.conclude(claim, same, *instances, *known)


def substituted(goal: Term, forms: Sequence[Fact]) -> tuple[Term, list[Fact]]:
    """The goal with each closed form in place of its sum."""
    reasons = []
    for equation in (p for fact in forms for p in conjuncts(fact.claim) if p.op == "eq"):
        goal, congruence = rewrite(goal, *equation.args)
        reasons.append(congruence)
    return goal, reasons
