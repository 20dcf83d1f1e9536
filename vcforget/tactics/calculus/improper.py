"""The comparison test: an improper integral exists if what it gains is less than 1/log loses."""

from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    eq,
    eventually,
    floor,
    forall,
    function,
    implies,
    limit,
    log,
    series,
    summable,
    tends_to,
    total,
)
from vcforget.kernel.sorts import CURVE, INT
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax import constructs
from vcforget.tactics import analysis, functional_lemmas, lemmas, prover
from vcforget.tactics.calculus import integrals
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.tails import Tail, from_start, obtaining
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.reals import solving


def is_improper(t: Term) -> bool:
    return t.op == "limit" and (constructs.as_written(t) or [""])[0] == "Integral"


def converges(limits: Limits, so_far: Term) -> Fact:
    """`so_far` is the integral up to an end that moves with x. Less 1/log(x), it rises."""
    x, (curve, low, high) = limits.x, so_far.args
    way, z = 1 if x in high.free else -1, limits.context.fresh(variable("z°"), so_far)
    end, lifted = function(x, high if way > 0 else low), function(x, so_far - 1 / log(x))
    if (inverse := next(solving.zeros(end(x) - z, x), None)) is None:
        raise limits.context.stuck(FALSE)
    most = function(z, -way * (1 / log(inverse)))
    bounds = {"le": most, "ge": function(z, -most(z))}
    slopes = {op: analysis.slope(limits.context, f(z), z)[0] for op, f in bounds.items()}
    small = function(z, (curve(z) <= slopes["le"]) & (curve(z) >= slopes["ge"]))
    event = limits.holds(small(end(x)) & (low < high) & (2 <= x)).fact
    goal = tends_to(so_far, x, limit(so_far, x))

    def from_the_start(context: Context, start: Term) -> Fact:
        each = event.claim.args[0](start).args[0]
        a, b = (context.fresh(variable(name), so_far) for name in "ab")
        here = (low < high) & (2 <= x)
        plain = limits.context.supposing(substitute(here, {x: a}), a <= b)

        def by(inner: Context, point: Term, claim: Term) -> Fact:
            when = substitute(inverse, {z: point})
            placed = prover.prove(inner, eq(end(when), point) & (a <= when))
            reasons = facts.specialise(each, when), facts.congruence(small, end(when), point)
            return inner.supposing(each_holds, start <= a).conclude(claim, placed, *reasons)

        each_holds = event.claim.args[0](start)
        piece = Term("integral", curve, *(end(a), end(b))[::way])
        inner = plain.supposing(each_holds, start <= a)
        reasons = [integrals.compared(inner, piece, op, f, by) for op, f in bounds.items()]
        whole = substitute(so_far, {x: b})
        reasons.append(integrals.split(plain, curve, whole.args[1], end(a), whole.args[2]))
        for point in (a, b):
            same = eq(most(end(point)), -way * (1 / log(point)))
            reasons.append(prover.prove(plain, same & (1 / log(point) > 0)))
        gain = lifted(b) - lifted(a)
        claim = implies((start <= a) & (a <= b), (gain >= 0) & (gain <= 2 * (1 / log(a))))
        step = context.conclude(claim, *reasons, facts.specialise(each, a))
        rule = lemmas.at(_monotone(), H=lifted, T=start, K=lifted(start) + 2 * (1 / log(start)))
        rising = context.conclude(rule.given[0].args[0](a).args[0](b), step)
        capped = context.conclude(rule.given[1].args[0](b), facts.instantiate(step, {a: start}))
        needs = facts.generalise(facts.generalise(rising, b), a), facts.generalise(capped, b)
        exists = context.conclude(rule.claim, rule, *needs)
        known = Limits(limits.tail.supposing(rule.claim), limits.methods)
        parts = [known.methods[0](known, lifted(x)), known.of(1 / log(x))]
        found = known.like(so_far, known.by_laws(lifted(x) + 1 / log(x), parts))
        return context.conclude(goal, exists, known.settled(found))

    shown = obtaining(limits.context, event.claim, goal, from_the_start)
    return limits.context.conclude(goal, event, shown)


@cache
def _monotone() -> Fact:
    """What rises and is bounded tends to the sum of its steps from one integer to the next."""
    H, (T, K, a, b) = variable("H", CURVE), map(variable, "TKab")
    i, n, m = variable("i", INT), variable("n", INT), floor(T) + 1
    rising = forall(a, forall(b, implies((T <= a) & (a <= b), H(a) <= H(b))))
    capped = forall(a, implies(T <= a, H(a) <= K))
    context, steps = Context((rising, capped)), function(i, H(i + 1) - H(i))
    whole = axiom("floor", x=T)

    def ordered(low: Term, high: Term) -> list[Fact]:
        outer = facts.specialise(rising.args[0], low)
        return [outer, facts.specialise(outer.claim.args[0], high), whole]

    added = function(n, eq(total(steps(i), i, m, n), H(n + 1) - H(m)))
    base = context.conclude(added(m - 1), axiom("sum_empty", F=steps, m=m, n=m - 1))
    longer = axiom("sum_next", F=steps, m=m)
    step = context.supposing(m - 1 <= n, added(n)).conclude(added(n + 1), longer)
    partial = lemmas.induction(context, added(n), n, m - 1, base, step)
    rule = axiom("series_bounded", F=steps, m=m, c=K - H(m))
    signs = context.conclude(rule.given[0].args[0](i), *ordered(i, i + 1))
    cap = facts.specialise(capped.args[0], n + 1)
    sizes = context.conclude(rule.given[1].args[0](n), partial, whole, cap)
    needs = facts.generalise(signs, i), facts.generalise(sizes, n)
    converges = context.conclude(summable(steps(i), i, m), rule, *needs)

    # What is left after n is the limit less H(n), and is not negative.
    value, later = H(m) + series(steps(i), i, m), context.supposing(m <= n)
    reasons = [converges, axiom("series_split", F=steps, m=m, n=n - 1), lemmas.at(partial, n=n - 1)]
    reasons += [facts.congruence(function(n, summable(steps(i), i, n)), n - 1 + 1, n)]
    left = eq(series(steps(i), i, n), value - H(n)) & summable(steps(i), i, n)
    rest = later.conclude(left, *reasons)
    order = axiom("series_monotone", F=function(i, 0), G=steps, m=n)
    each = facts.generalise(later.conclude(order.given[2].args[0](i), *ordered(i, i + 1)), i)
    under = later.conclude(H(n) <= value, rest, order, each, functional_lemmas.series_zero(m=n))
    small = axiom("series_limit", F=steps, m=m, c=EPSILON)
    goal = eventually(abs(H(a) - value) <= EPSILON, a)

    def from_there(inner: Context, start: Term) -> Fact:
        def between(z: Term) -> list[Fact]:
            above = [lemmas.at(under, n=floor(z) + 1), *ordered(z, floor(z) + 1)]
            return [lemmas.at(rest, n=start), *ordered(start, z), *above, axiom("floor", x=z)]

        return from_start(inner, goal, start, between)

    close = context.supposing(EPSILON > 0)
    near = close.conclude(goal, small, converges, obtaining(close, small.claim, goal, from_there))
    settled = Limits(Tail(context, a), ()).settled(Tends(H(a), value, near))
    return context.conclude(settled.claim.args[1], settled)
