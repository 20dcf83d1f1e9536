"""An integral to infinity with no closed form: it converges if it rises and is bounded."""

from collections.abc import Iterator
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.calculus import derivative
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    all_of,
    eq,
    eventually,
    floor,
    forall,
    function,
    implies,
    limit,
    series,
    summable,
    tends_to,
    total,
)
from vcforget.kernel.sorts import CURVE, INT
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax import constructs
from vcforget.syntax.constructs import ABOVE, BELOW
from vcforget.syntax.matching import replace
from vcforget.tactics import functional_lemmas, lemmas
from vcforget.tactics.calculus import integrals
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.proposals import factored, multiplied
from vcforget.tactics.calculus.tails import Event, Tail, from_start, obtaining
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import rewrite

_MULTIPLES = (1, 2, 4)  # of f²/f′, which is the tail of an exponential and half that of 1/x²
_FAR = 6  # past the finite end, where the tail of a number is small enough to be bounded roughly


def finite_end(atom: Term) -> tuple[int, Term] | None:
    """The direction in which an integral is infinite, and its other end."""
    match constructs.as_written(atom):
        case "Integral", [_, _, Term() as low, high] if high is ABOVE:
            return 1, low
        case "Integral", [_, _, low, Term() as high] if low is BELOW:
            return -1, high
    return None


def guesses(atom: Term, bound: Term | None) -> Iterator[tuple[Term, Term]]:
    """Starts, and functions whose size beyond the start may bound what is left of the integral."""
    way, end = finite_end(atom) or (1, term(0))
    curve = atom.args[0].args[1].args[0]
    z = variable("z°")
    if bound is not None and end.free and z in (moved := replace(bound, end, z)).free:
        yield end, function(z, -way * moved)
    tail = multiplied(*factored(curve(z) ** 2 / derivative(curve(z), z)[0], z))
    starts = [end, way * (abs(end) + 2)] if atom.free else [way * (abs(end) + _FAR)]
    yield from ((start, function(z, c * tail)) for start in starts for c in _MULTIPLES)


def enclosed(context: Context, atom: Term, start: Term, tail: Term, rest: Tactic) -> Fact:
    """It exists, and exceeds its part up to `start` by at most the size of `tail` there."""
    way, end = finite_end(atom) or (1, term(0))
    so_far, curve = atom.args[0], atom.args[0].args[1].args[0]
    first, most = start if way > 0 else -start, -way * tail(start)
    rule = lemmas.at(_monotone(), H=so_far, T=first, K=so_far(first) + most)
    a, b = (context.fresh(variable(name), atom, start) for name in "ab")
    inner = context.supposing(first <= a, a <= b)
    near, far = (so_far(each).args[2 if way > 0 else 1] for each in (a, b))
    piece = Term("integral", curve, *(near, far)[::way])
    grows = integrals.in_any_order(inner, piece, "ge", function(a, 0), rest)
    capped = integrals.in_any_order(inner, piece, "le", tail, rest)
    sign = integrals.shown(inner, way * tail(far) <= 0, rest)
    low, high = (end, far)[::way]
    joined = integrals.split(inner, curve, low, near, high, rest)
    gain = so_far(b) - so_far(a)
    step = context.conclude(
        implies((first <= a) & (a <= b), (gain >= 0) & (gain <= -way * tail(near))),
        *(grows, capped, sign, joined),
    )
    rising = context.conclude(rule.given[0].args[0](a).args[0](b), step)
    rising = facts.generalise(facts.generalise(rising, b), a)
    origin = so_far(first).args[2 if way > 0 else 1]
    from_first = [facts.instantiate(step, {a: first}), facts.congruence(tail, origin, start)]
    below = context.conclude(rule.given[1].args[0](b), *from_first)
    shown = context.conclude(rule.claim, rule, rising, facts.generalise(below, b))
    if start is not end:
        return shown
    empty = [integrals.split(context, curve, end, end, end, rest)]
    return context.conclude(all_of(rule.claim.args[0], atom >= 0, atom <= most), shown, *empty)


@cache
def _monotone() -> Fact:
    """H tends to the sum of the series of its steps from one integer to the next."""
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
    step = context.supposing(m - 1 <= n, added(n)).conclude(
        added(n + 1), axiom("sum_next", F=steps, m=m)
    )
    partial = lemmas.induction(context, added(n), n, m - 1, base, step)
    rule = axiom("series_bounded", F=steps, m=m, c=K - H(m))
    needs = [
        context.conclude(rule.given[0].args[0](i), *ordered(i, i + 1)),
        context.conclude(
            rule.given[1].args[0](n), partial, whole, facts.specialise(capped.args[0], n + 1)
        ),
    ]
    needs = [*map(facts.generalise, needs, (i, n))]
    converges = context.conclude(summable(steps(i), i, m), rule, *needs)

    # What is left after n is the limit less H(n), and is not negative.
    value, left, later = (
        H(m) + series(steps(i), i, m),
        series(steps(i), i, n),
        context.supposing(m <= n),
    )
    reasons = [converges, axiom("series_split", F=steps, m=m, n=n - 1), lemmas.at(partial, n=n - 1)]
    reasons += [facts.congruence(function(n, summable(steps(i), i, n)), n - 1 + 1, n)]
    rest = later.conclude(eq(left, value - H(n)) & summable(steps(i), i, n), *reasons)
    order = axiom("series_monotone", F=function(i, 0), G=steps, m=n)
    each = facts.generalise(later.conclude(order.given[2].args[0](i), *ordered(i, i + 1)), i)
    under = later.conclude(H(n) <= value, rest, order, each, functional_lemmas.series_zero(m=n))

    def stays_under(point: Term) -> list[Fact]:
        above = floor(point) + 1
        return [lemmas.at(under, n=above), *ordered(point, above), axiom("floor", x=point)]

    small = axiom("series_limit", F=steps, m=m, c=EPSILON)
    goal = eventually(abs(H(a) - value) <= EPSILON, a)

    def from_there(inner: Context, start: Term) -> Fact:
        there = lemmas.at(rest, n=start)
        return from_start(
            inner, goal, start, lambda z: [there, *ordered(start, z), *stays_under(z)]
        )

    close = context.supposing(EPSILON > 0)
    near = close.conclude(goal, small, converges, obtaining(close, small.claim, goal, from_there))

    # The limit is at most K, since H comes as near to it as one likes.
    over = context.supposing(value > K)
    tail = Tail(over, a)
    event = Event(
        abs(H(a) - value) <= (value - K) / 2, facts.instantiate(near, {EPSILON: (value - K) / 2})
    )
    absurd = tail.concluding(FALSE, [event, tail.past(T)], facts.specialise(capped.args[0], a))
    atom = limit(H(a), a)
    exists = tends_to(H(a), a, atom)
    reasons = [
        context.closing(near, EPSILON, EPSILON > 0),
        axiom("limit", f=function(a, H(a)), c=value),
    ]
    reasons += [rewrite(exists, atom, value)[1], absurd, *stays_under(T)]
    return context.conclude(all_of(exists, H(T) <= atom, atom <= K), *reasons)
