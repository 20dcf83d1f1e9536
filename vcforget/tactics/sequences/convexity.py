"""Where the inequalities of Cauchy and Schwarz, and of Jensen, bear on a problem."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import sympy

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, sqrt
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.syntax.sympy_notation import Expression
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.lemmas import exp_tangent, log_tangent, product_sign
from vcforget.tactics.loop import subgoal
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences import adding, lemmas
from vcforget.tactics.sequences.adding import Combination
from vcforget.tactics.sequences.indices import Span, direction, distinct, entries, folds, is_opaque
from vcforget.tactics.sequences.terms import ByTerms, by_terms
from vcforget.tactics.sequences.termwise import opened, sums_in_play
from vcforget.tactics.sequences.tidying import monomials
from vcforget.tactics.sum_lemmas import applied
from vcforget.tactics.sums.summands import Estimate

_MOST_BODIES = 7
_QUICKLY = ByTerms(thoroughly=False)


def _bodies(sums: Sequence[Term], i: Term) -> list[Term]:
    """Those of the sums, 1, and the monomials of those that are polynomials."""
    found = [*(fold.args[0](i) for fold in sums), term(1)]
    for body in found[:-1]:
        parts = attempt(monomials, body, i) or []
        found += [part for _, part in parts] if len(parts) > 1 else []
    bridge = Bridge()
    return [*{bridge.to_sympy(f): f for f in reversed(found)}.values()][::-1][:_MOST_BODIES]


def cauchy_schwarz(context: Context, goal: Term) -> Iterator[Fact]:
    """For each three sums of which one has the geometric means of the others' terms."""
    for span, sums in sums_in_play(context, goal).items():
        i = span.entered(context, goal)[1]
        bodies = _bodies(sums, i)
        bridge = Bridge(positive=entries(*bodies))
        for f, g in itertools.combinations(bodies, 2):
            for h in (h for h in bodies if h is not f and h is not g):
                context.budget.spend()
                if sympy.expand(bridge.to_sympy(h**2 - f * g)) == 0:
                    with suppress(StuckError):
                        yield _cauchy_schwarz(context, span, i, f, g, h)


def split_by_cauchy_schwarz(context: Context, goal: Term) -> Iterator[Estimate]:
    """Σ h ≤ √(Σ f)·√(Σ h²/f), where Σ f is in play and h²/f has no unknown term."""
    for span, sums in sums_in_play(context, goal).items():
        i = span.entered(context, goal)[1]
        for fold, other in itertools.permutations(sums, 2):
            h, f = fold.args[0](i), other.args[0](i)
            bridge = Bridge(positive=[i, *entries(h, f)])
            g = bridge.to_term(sympy.cancel(bridge.to_sympy(h**2 / f)))
            if direction(goal, fold) < 0 and not is_opaque(g):
                bound = sqrt(other) * sqrt(span.total(g, i))
                if (squares := attempt(_cauchy_schwarz, context, span, i, f, g, h)) is not None:
                    yield Estimate(
                        fold, bound, partial(by_terms, context, fold <= bound, [squares])
                    )


def _cauchy_schwarz(context: Context, span: Span, i: Term, *bodies: Term) -> Fact:
    each = by_terms(context.supposing(span.holding(i)), lemmas.within_mean(*bodies))
    named = dict(zip("FGH", (function(i, body) for body in bodies), strict=True))
    return applied(context, lemmas.cauchy_schwarz(**named, m=span.low, n=span.high), i, each)


def tangents(context: Context, goal: Term) -> Iterator[Estimate]:
    """log(S) ≤ S − 1 and 1 + S ≤ exp(S), after which sums can be compared term by term."""

    def shown(rule: Fact) -> Fact:
        return context.conclude(rule.claim, rule, *(by_terms(context, p) for p in rule.given))

    for atom in (each for each in atoms(goal) if each.op in ("log", "exp") and folds(each)):
        inside = atom.args[0]
        if atom.op == "exp" and direction(goal, atom) > 0:
            yield Estimate(atom, 1 + inside, partial(shown, exp_tangent(x=inside)))
        if atom.op == "log" and direction(goal, atom) < 0:
            yield Estimate(atom, inside - 1, partial(shown, log_tangent(x=inside)))


def jensen(context: Context, goal: Term) -> Iterator[Fact]:
    """For each Σ w·φ(v/w) beside Σ w and Σ v, its bound by the tangent to φ at Σ v/Σ w."""
    for span, sums in sums_in_play(context, goal).items():
        i = span.entered(context, goal)[1]
        targets: list[Combination] = [
            [(term(way), fold.args[0](i))] for fold in sums if (way := direction(goal, fold))
        ]
        if goal.op in INEQUALITIES and (whole := attempt(opened, goal, sums, i)) and whole[0][1:]:
            targets.append(whole[0])
        bodies = distinct([term(1), *(fold.args[0](i) for fold in sums)])
        for target, (w, v) in itertools.product(targets, itertools.permutations(bodies, 2)):
            context.budget.spend(5)
            try:
                curve, point = _perspective(context, adding.combined(target), w, v, i)
            except UntranslatableError:
                continue
            with suppress(StuckError):
                yield _above_tangent(context, span, i, target, (w, v), curve, point)


def _perspective(context: Context, f: Term, w: Term, v: Term, i: Term) -> tuple[Term, Term]:
    """The function φ for which f = w·φ(v/w), and v/w. Only a proposal."""
    u = context.fresh(variable("u"), f, w, v)
    bridge = Bridge(positive=[u, *entries(f, w, v)])
    ratio, x = sympy.cancel(bridge.to_sympy(v / w)), bridge.to_sympy(u)
    for unknown in (bridge.to_sympy(a) for a in entries(v, w) if i in a.free):
        if (root := _inverse(ratio, unknown, x)) is not None:
            e = sympy.expand(bridge.to_sympy(f / w).subs(unknown, root), force=True)
            curve = bridge.to_term(sympy.cancel(e))
            if (
                i not in curve.free
                and not e.has(sympy.Abs, sympy.Max, sympy.Min)
                and e.diff(x, 2) != 0
            ):
                return function(u, curve), bridge.to_term(ratio)
    raise UntranslatableError("no function of the ratio")


def _inverse(e: Expression, unknown: Expression, value: Expression) -> Expression | None:
    """The unknown at which `e` has this value, if it stands once in `e`."""
    if e == unknown or e.count(unknown) != 1:
        return value if e == unknown else None
    if e.is_Add or e.is_Mul:
        rest, inner = e.as_independent(unknown, as_Add=e.is_Add)
        return _inverse(inner, unknown, value - rest if e.is_Add else value / rest)
    if e.is_Pow and e.base.has(unknown):
        return _inverse(e.base, unknown, value ** (1 / e.exp))
    return _inverse(e.args[0], unknown, sympy.log(value)) if isinstance(e, sympy.exp) else None


def _above_tangent(
    context: Context,
    span: Span,
    i: Term,
    target: Combination,
    pair: tuple[Term, Term],
    curve: Term,
    point: Term,
) -> Fact:
    (w, v), u = pair, curve.args[0]
    inner = context.supposing(span.holding(i))
    weight = _QUICKLY(inner, w >= 0)
    with context.expecting(w >= 0, RefusedError):
        slope = function(u, derivative(curve(u), u)[0])
    t = context.fresh(variable("t"), curve, u)
    plain = Context(tuple(p for p in context.given if not is_opaque(p)), context.budget).about(
        curve
    )
    claim = curve(u) - curve(t) - slope(t) * (u - t) >= 0
    is_everywhere = u not in defined(curve(u)).free and not looks_false(plain, claim)
    domain = plain if is_everywhere else plain.supposing(u > 0, t > 0)
    if looks_false(domain, claim):
        raise context.stuck(claim)
    mean = span.total(v, i) / span.total(w, i)
    inside = [] if is_everywhere else [by_terms(inner, point > 0), _QUICKLY(context, mean > 0)]
    tangent = facts.instantiate(subgoal(domain, claim), {u: point, t: mean})
    line = [(-slope(mean), v), (slope(mean) * mean - curve(mean), w)]
    height = tangent.claim.args[0]
    same = by_terms(inner, eq(adding.combined(target), w * curve(point)))
    with context.expecting(claim, RefusedError):
        identity = facts.algebra(w * height, w * curve(point) + adding.combined(line))
    reasons = [tangent, *inside, weight, same, product_sign(x=w, y=height), identity]
    reasons += [_QUICKLY(inner, nonzero) for nonzero in identity.given]
    each = inner.conclude(adding.combined([*target, *line]) >= 0, *reasons)
    shown = adding.added(context, span, i, [*target, *line], each)
    sums = [adding.combined([(c, span.total(f, i)) for c, f in parts]) for parts in (target, line)]
    bound = span.total(w, i) * curve(mean)
    with context.expecting(claim, RefusedError):
        closed = facts.algebra(sums[1], -bound)
    nonzero = [_QUICKLY(context, p) for p in closed.given]
    return context.conclude(sums[0] >= bound, shown, closed, *nonzero)


def logarithms(context: Context, goal: Term) -> Iterator[Fact]:
    """Each product of positive terms as the exponential of a sum."""
    for fold in folds(goal, *context.given, ops=["product"]):
        span = Span.of(fold)
        inner, i = span.entered(context, goal)
        with suppress(StuckError):
            rule = lemmas.product_as_sum(F=fold.args[0], m=span.low, n=span.high)
            yield applied(context, rule, i, _QUICKLY(inner, fold.args[0](i) > 0))
