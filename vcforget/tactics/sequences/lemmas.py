"""Facts about finite sums and products of any sequence, proved by induction on first use."""

from collections.abc import Callable
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.axioms import F, G, c, f, i, m, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, eq, exp, forall, function, implies, log, product, total
from vcforget.kernel.sorts import SEQUENCE
from vcforget.kernel.terms import Term, term, variable
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import at, axiom, lemma, u, v, x, y
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.indices import Span
from vcforget.tactics.sum_lemmas import inductive

H = variable("H", SEQUENCE)
_PRODUCT = product(F(i), i, m, n)


def _sum(body: Term) -> Term:
    return total(body, i, m, n)


sum_positive = inductive((_sum(F(i)) >= 0) & implies(m <= n, _sum(F(i)) > 0), termwise=F(i) > 0)

# What holds of each factor, and then of the product.
PRODUCT_RANGES: tuple[Callable[[Term], Term], ...] = (
    lambda t: t >= 1,
    lambda t: (t > 0) & (t <= 1),
    lambda t: t > 0,
    lambda t: (t >= 0) & (t <= 1),
    lambda t: t >= 0,
    lambda t: abs(t) <= 1,
)
product_ranges = [inductive(holds(_PRODUCT), termwise=holds(F(i))) for holds in PRODUCT_RANGES]
_OTHER_PRODUCT = product(G(i), i, m, n)
product_equal = inductive(eq(_PRODUCT, _OTHER_PRODUCT), termwise=eq(F(i), G(i)))
product_ordered = inductive(
    (0 <= _PRODUCT) & (_PRODUCT <= _OTHER_PRODUCT), termwise=(0 <= F(i)) & (F(i) <= G(i))
)
product_as_sum = inductive(
    eq(_PRODUCT, exp(_sum(log(F(i))))),
    termwise=F(i) > 0,
    helps=lambda: [
        axiom("exp_zero"),
        axiom("exp_sum", x=_sum(log(F(i))), y=log(F(n + 1))),
        axiom("exp_log", x=F(n + 1)),
    ],
)

_s, _t = variable("s"), variable("t")


def within_mean(first: Term, second: Term, middle: Term) -> Term:
    """That the middle term is at most the geometric mean of the other two, in size."""
    return all_of(first >= 0, second >= 0, middle**2 <= first * second)


@lemma(within_mean(x, y, _s), within_mean(u, v, _t), claim=within_mean(x + u, y + v, _s + _t))
def _means_add() -> list[Fact]:
    """The cross terms: 2st ≤ xv + uy, by comparing squares."""
    p, q, r = map(variable, "pqr")
    roots = Context((p >= 0, q >= 0, r**2 <= p * q)).solve(2 * r <= p + q)
    scaled = Context((_s**2 <= p, _t**2 <= q)).solve((_s * _t) ** 2 <= p * q)
    signs = Context((x >= 0, y >= 0)).solve(x * y >= 0)
    given = Context((within_mean(x, y, _s), within_mean(u, v, _t)))
    crossed = given.conclude(
        2 * (_s * _t) <= x * v + u * y,
        at(roots, p=x * v, q=u * y, r=_s * _t),
        at(scaled, p=x * y, q=u * v),
        at(signs, y=v),
        at(signs, x=u),
        facts.algebra((x * y) * (u * v), (x * v) * (u * y)),
    )
    expanded = [
        facts.algebra((_s + _t) ** 2, _s**2 + 2 * (_s * _t) + _t**2),
        facts.algebra((x + u) * (y + v), x * y + (x * v + u * y) + u * v),
    ]
    return [given.conclude(within_mean(x + u, y + v, _s + _t), crossed, *expanded)]


cauchy_schwarz = inductive(
    within_mean(_sum(F(i)), _sum(G(i)), _sum(H(i))),
    termwise=within_mean(F(i), G(i), H(i)),
    helps=lambda: [
        _means_add(x=_sum(F(i)), y=_sum(G(i)), s=_sum(H(i)), u=F(n + 1), v=G(n + 1), t=H(n + 1))
    ],
)


@cache
def cauchy_schwarz_rule() -> Fact:
    """In its usual form, for two sequences."""
    squares = {"F": function(i, F(i) ** 2), "G": function(i, G(i) ** 2)}
    rule = cauchy_schwarz(**squares, H=function(i, F(i) * G(i)))
    context, each = Context((m <= n + 1,)), rule.given[-1].args[0](i)
    claim = _sum(F(i) * G(i)) ** 2 <= _sum(F(i) ** 2) * _sum(G(i) ** 2)
    return context.conclude(claim, rule, facts.generalise(Context().solve(each), i))


@cache
def jensen_rule() -> Fact:
    """For weights F and points G, and a line of slope c that supports f at their mean."""
    mean, span = _sum(F(i) * G(i)), Span(m, n)
    above = f(G(i)) >= f(mean) + c * (G(i) - mean)
    given = [forall(i, implies(span.holding(i), p)) for p in (F(i) >= 0, above)]
    context = Context((m <= n + 1, eq(_sum(F(i)), 1), *given))
    line = [(c * mean - f(mean), F(i)), (-c, F(i) * G(i)), (term(1), F(i) * f(G(i)))]
    instances = (facts.specialise(p.args[0], i) for p in given)
    each = context.supposing(span.holding(i)).solve(adding.combined(line) >= 0, *instances)
    shown = adding.added(context, span, i, line, each)
    return context.solve(f(mean) <= _sum(F(i) * f(G(i))), shown)
