"""What follows from any of the bounds: both sides, the excess risk of (6), and a grid of rates."""

from functools import cache

from vcforget.derivations import general
from vcforget.derivations.general import (
    DEVIATION,
    EXAMPLE,
    SAMPLES,
    SIGN,
    SQUARES_WITHIN_V,
    WEIGHTS,
    R_bar,
    R_emp,
    chance,
    chance_that_some_member,
    empirical_risk,
    head,
    sign,
    theorem,
    weighted_risk,
    x,
    y,
)
from vcforget.derivations.paper import exponents
from vcforget.derivations.paper.excess_risk import NEVER_ERRS, w_0, w_emp
from vcforget.derivations.repaired import concentration, forgetting, tails
from vcforget.derivations.repaired.concentration import ANY_EVENT, events, paths
from vcforget.derivations.repaired.theorem_a import c
from vcforget.derivations.setting import (
    CONFIDENCE,
    HALF,
    RATE,
    VC_AT_MOST,
    alpha,
    delta,
    h,
    i,
    kappa,
    n,
    omega,
    w,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    eq,
    exists,
    expect,
    forall,
    function,
    implies,
    indicator,
    log,
)
from vcforget.kernel.sorts import INT, SEQUENCE
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.tactics.context import introduce
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, instance, termwise


def _exponent(deviation: Term) -> Term:
    return substitute(exponents.ABSOLUTE.least, {kappa: deviation})


@cache
def single_width() -> Term:
    return derive.roots(eq(_exponent(y), log(delta)), y)[0]


@theorem(
    "repaired.single",
    "The width for one classifier, chosen before the data are seen",
    given=[*WEIGHTS, *SQUARES_WITHIN_V, SIGN, *CONFIDENCE],
    claim=lambda: chance(DEVIATION > single_width()) <= delta,
)
def single(p: Proof) -> list[Fact]:
    solves = p.have((single_width() > 0) & eq(_exponent(single_width()), log(delta)))
    return [tails.hoeffding(y=single_width()), solves, axiom("exp_log", x=delta)]


def _beyond(side: int, width: Term) -> Term:
    return exists(w, substitute(DEVIATION, {sign: side}) > width)


@theorem(
    "repaired.both_sides",
    "Both sides together, as (5) needs",
    given=WEIGHTS,
    claim=chance_that_some_member(abs(R_bar - R_emp) > y)
    <= chance(_beyond(1, y)) + chance(_beyond(-1, y)),
)
def both_sides(p: Proof) -> Fact:
    some = exists(w, abs(R_bar - R_emp) > y)
    q = p.supposing(some)
    q.take(some, w)
    either = q.have(
        _beyond(1, y) | _beyond(-1, y), *(introduce(_beyond(side, y), w) for side in (1, -1))
    )
    return p.have(both_sides.statement.claim, q.conclude(either), by=termwise)


_HALVED = {delta: delta / 2}
_FOR_A = (*RATE, *CONFIDENCE, *VC_AT_MOST, n >= 0, c >= 1)


def _half_width() -> Term:
    return substitute(forgetting.width_a(), _HALVED)


@forgetting.theorem(
    "repaired.two_sided",
    "Theorem A on both sides, at δ/2 each",
    given=_FOR_A,
    claim=lambda: substitute(
        chance_that_some_member(abs(R_bar - R_emp) > y) <= delta,
        {**forgetting.exponential(), y: _half_width()},
    ),
)
def two_sided(p: Proof) -> list[Fact]:
    p.keep(forgetting.growth_by_dimension(N=2 * n + c))
    sides = [forgetting.theorem1(sigma=side, delta=delta / 2) for side in (1, -1)]
    return [
        *sides,
        forgetting.specialised(p, both_sides(), {**forgetting.exponential(), y: _half_width()}),
    ]


MINIMISES = forall(omega, forall(w, empirical_risk(w_emp(omega)) <= R_emp))
EXCESS = weighted_risk(w_emp(omega)) - weighted_risk(w_0)
_ONE_MEMBER = EXAMPLE.but({w_emp: function(omega, w), c: 10}, model=NEVER_ERRS)


@theorem(
    "repaired.excess",
    "The excess risk needs the other side only at w₀",
    given=[*WEIGHTS, MINIMISES],
    claim=chance(EXCESS > x + y)
    <= chance(_beyond(1, x)) + chance(substitute(DEVIATION, {sign: -1, w: w_0}) > y),
    example=_ONE_MEMBER,
)
def excess(p: Proof) -> Fact:
    reasons = [introduce(_beyond(1, x), w_emp(omega)), instance(MINIMISES, omega, w_0)]
    return p.have(excess.statement.claim, *reasons, by=termwise)


def _for_excess() -> dict[Term, Term]:
    values = forgetting.exponential()
    return {**values, x: _half_width(), y: substitute(single_width(), {**values, **_HALVED})}


@theorem(
    "repaired.excess_risk",
    "The excess risk of (6), by Theorem A",
    given=[*_FOR_A, lambda: substitute(MINIMISES, forgetting.exponential())],
    claim=lambda: substitute(chance(EXCESS > x + y) <= delta, _for_excess()),
    example=_ONE_MEMBER,
)
def excess_risk(p: Proof) -> list[Fact]:
    p.keep(forgetting.growth_by_dimension(N=2 * n + c))
    at_best = forgetting.specialised(
        p, single(sigma=-1, w=w_0, delta=delta / 2), forgetting.exponential()
    )
    return [
        at_best,
        forgetting.theorem1(sigma=1, delta=delta / 2),
        forgetting.specialised(p, excess(), _for_excess()),
    ]


_EACH = forall(
    i,
    implies(
        all_of(*general.RECENT), expect(paths, omega, indicator(events(i, omega))) <= delta / n
    ),
)


@theorem(
    "repaired.split_delta",
    "Any n bounds at δ/n each hold together, so one may be chosen after seeing the data",
    given=[n >= 1, _EACH],
    claim=expect(paths, omega, indicator(ANY_EVENT)) <= delta,
    example=EXAMPLE.but({events: function(i, function(omega, ~all_of())), paths: SAMPLES}),
)
def split_delta(p: Proof) -> list[Fact]:
    union = p.use(concentration.union())
    added = p.have(union.claim.args[1] <= head(delta / n), instance(_EACH, i), by=termwise)
    return [
        union,
        added,
        p.have(eq(head(delta / n), delta), sum_constant(m=0, n=n - 1, c=delta / n)),
    ]


rate, g, G = variable("alpha", SEQUENCE), variable("g", INT), variable("G", INT)
_RATES = forall(g, (rate(g) > 0) & (rate(g) < 1))


def _fails_at_rate() -> Term:
    fails = exists(
        w, substitute(DEVIATION > y, {**forgetting.exponential(), y: forgetting.width_c()})
    )
    return substitute(fails, {alpha: rate(g), delta: delta / G})


@theorem(
    "repaired.grid",
    "What (9) needs: Theorem C at every rate of a grid that is fixed in advance",
    given=[_RATES, G >= 1, *CONFIDENCE, *VC_AT_MOST, h >= 1, SIGN],
    claim=lambda: chance(exists(g, all_of(0 <= g, g <= G - 1, _fails_at_rate()))) <= delta,
    note="It certifies the weighted past risk at the chosen rate, not the current risk.",
    example=EXAMPLE.but({rate: function(g, HALF), G: 2}),
)
def grid(p: Proof) -> Fact:
    p.keep(share := p.have((delta / G > 0) & (delta / G < 1)))
    one = p.use(forgetting.log_free(alpha=rate(g), delta=delta / G), share, instance(_RATES, g))
    rule = split_delta(law=SAMPLES, events=function(g, function(omega, _fails_at_rate())), n=G)
    return p.use(rule, at(one, g=i))
