"""A geometric law, cut off so that it is bounded: `at_least`, `discounted` and `generating`."""

from vcforget.library.symbols import c, j, m, n, x, y
from vcforget.proofs import (
    INTEGER,
    Draw,
    Lemma,
    Proof,
    Term,
    define,
    eq,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    masses,
    maximum,
    minimum,
    rules,
    section,
    theorem,
    total,
    variable,
)

size = variable("K", INTEGER, "a count")
capped_geometric = define(
    "geometric",
    function(x, m, masses(x**j * (1 - indicator(j <= m) * x), j, m + 1)),
    "the law on 0, …, m + 1 under which j or more has the chance xʲ",
)
# The sum is min(K, m + 1), in a form that shows it to be bounded.
capped = define("capped", function(size, m, total(indicator(j < size), j, 0, m)), "K, up to m + 1")
pick = variable("J", INTEGER, "a value of the count")
one_size = Draw(size, capped_geometric(x, m))
RATIO = (0 <= x, x < 1, m >= 0)


def up_to_m(body: Term) -> Term:
    return total(body, j, 0, m)


def _mass(ratio: Term) -> Term:
    return ratio**j * (1 - indicator(j <= m) * ratio)


def is_law(ratio: Term) -> Term:
    each = forall(j, implies((0 <= j) & (j <= m + 1), _mass(ratio) >= 0))
    return each & eq(total(_mass(ratio), j, 0, m + 1), 1)


_FROM_PICK = _mass(x) * indicator(pick <= j)


with section(given=RATIO):

    @theorem(
        "geometric.masses",
        eq(total(_FROM_PICK, j, 0, m + 1), x**pick),
        given=[0 <= pick, pick <= m + 1],
    )
    def telescoping(p: Proof) -> list[Lemma]:
        """The geometric masses from J on telescope"""
        so_far = implies(n <= m, eq(total(_FROM_PICK, j, 0, n), x**pick - x ** (n + 1)))
        before = p.have(eq(total(_FROM_PICK, j, 0, pick - 1), 0))
        step = [rules.sum_next, rules.power_next]
        first = p.induction(so_far, on=n, start=pick - 1, base=before, step=step)
        return [first, rules.sum_next]

    @theorem("geometric.law", is_law(x))
    def law(p: Proof) -> None:
        """They are a law"""
        from_zero = total(_FROM_PICK.where({pick: 0}), j, 0, m + 1)
        p.calc(total(_mass(x), j, 0, m + 1)).eq(from_zero).eq(1, by=telescoping)

    @theorem(
        "geometric.tail", eq(one_size.Pr(pick <= size), x**pick), given=[0 <= pick, pick <= m + 1]
    )
    def at_least(p: Proof) -> Lemma:
        """The chance of J or more"""
        p.use(law)
        chance = p.calc(one_size.Pr(pick <= size)).eq(
            total(_FROM_PICK, j, 0, m + 1), by=rules.masses
        )
        return chance.eq(x**pick, by=telescoping)

    @theorem(
        "geometric.strict_tail",
        eq(one_size.Pr(pick < size), x * x**pick),
        given=[0 <= pick, pick <= m],
    )
    def more_than(p: Proof) -> Lemma:
        """The chance of more than J"""
        chance = p.calc(one_size.Pr(pick < size)).eq(one_size.Pr(pick + 1 <= size))
        return chance.eq(x ** (pick + 1), by=at_least).eq(x * x**pick)


@theorem(
    "geometric.sum",
    eq((1 - x * y) * up_to_m(x**j * y**j), 1 - x ** (m + 1) * y ** (m + 1)),
    given=[m >= -1],
)
def geometric_sum(p: Proof) -> Lemma:
    """A geometric sum"""
    powers = [rules.power_next for each in (x, y)]
    return p.induction(p.goal, on=m, start=-1, base=rules.sum_empty, step=[rules.sum_next, *powers])


DISCOUNTED = up_to_m(indicator(j < size) * y**j)


@theorem(
    "geometric.mean", one_size.E(DISCOUNTED) <= x / (1 - x * y), given=[*RATIO, y >= 0, x * y < 1]
)
def discounted(p: Proof) -> Lemma:
    """The mean of a geometric sum with K terms"""
    p.use(law)
    return (
        p.calc(one_size.E(DISCOUNTED))
        .eq(up_to_m(one_size.E(indicator(j < size) * y**j)), by=rules.expectation_sum)
        .eq(up_to_m(one_size.Pr(j < size) * y**j))
        .eq(x * up_to_m(x**j * y**j), by=more_than)
        .le(x / (1 - x * y), by=geometric_sum)
    )


_COUNTED = eq(capped(size, m), maximum(0, minimum(size, m + 1)))
_SUMMED = eq(exp(c * capped(size, m)), 1 + (exp(c) - 1) * DISCOUNTED.where({y: exp(c)}))


@theorem("geometric.capped", _COUNTED & _SUMMED, given=[m >= -1])
def capped_count(p: Proof) -> Lemma:
    """The capped count is an integer, and its exponential is such a sum"""
    is_count = p.induction(_COUNTED, on=m, start=-1, base=rules.sum_empty, step=rules.sum_next)
    q, longer = p.supposing(m >= -1, _SUMMED), _SUMMED.where({m: m + 1})
    more, no_more = q.supposing(m + 1 < size), q.supposing(m + 1 >= size)
    before = (
        more.calc(exp(c * capped(size, m))).eq(exp(c * (m + 1)), by=is_count).eq(exp(c) ** (m + 1))
    )
    after = more.calc(exp(c * capped(size, m + 1))).eq(exp(c * capped(size, m) + c))
    after = after.eq(exp(c * capped(size, m)) * exp(c))
    step = [
        more.have(longer, by=[before, after, rules.sum_next]),
        no_more.have(longer, by=rules.sum_next),
    ]
    return p.induction(_SUMMED, on=m, start=-1, base=rules.sum_empty, step=step)


_RATIO, _MEAN = 1 - exp(-y), exp(y) - 1
_GENERATING = Draw(size, capped_geometric(_RATIO, m)).E(exp(log(1 + 1 / x) * capped(size, m)))


@theorem(
    "geometric.generating",
    _GENERATING <= exp(_MEAN / (x - _MEAN)),
    given=[y >= 0, m >= 0, x >= 1, _MEAN < x],
)
def generating(p: Proof) -> Lemma:
    """The generating function of the capped count"""
    rate = log(1 + 1 / x)
    terms = one_size.E(DISCOUNTED).where({x: _RATIO, y: exp(rate)})
    p.use(law.at(x=_RATIO))
    p.have(_RATIO * exp(rate) < 1)
    return (
        p.calc(_GENERATING)
        .eq(1 + (exp(rate) - 1) * terms, by=capped_count)
        .le(1 + (exp(rate) - 1) * (_RATIO / (1 - _RATIO * exp(rate))), by=discounted)
        .eq(1 + _MEAN / (x - _MEAN))
        .le(exp(_MEAN / (x - _MEAN)), by=rules.exp_tangent)
    )
