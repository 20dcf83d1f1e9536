"""What follows from any of the bounds: both sides, the excess risk of (6), and a grid of rates."""

from vcforget import library, proofs
from vcforget.proofs import INTEGER, Draw, Law, Lemma, Proof, eq, exists, exp, forall, log, variable

from .. import general
from ..general import DEVIATION, RECENT, SAMPLES, SIGN, WEIGHTS, Pr, recent_sum, sign, x, y
from ..setting import CONFIDENCE
from ..symbols import PATH, delta, i, n, omega, w, w_0, w_emp
from . import forgetting, statements, tails
from .definitions import EXAMPLE, G, exponential, g, some_exceeds, theorem
from .widths import hoeffding_exponent, single_width


@theorem(
    "repaired.single",
    lambda: Pr(DEVIATION > single_width()) <= delta,
    given=[*WEIGHTS, *general.SQUARES_WITHIN_V, SIGN, *CONFIDENCE],
)
def single(p: Proof) -> Lemma:
    """The width for one classifier, chosen before the data are seen"""
    p.have((single_width() > 0) & eq(hoeffding_exponent(single_width()), log(delta)))
    return (
        p.calc(Pr(DEVIATION > single_width()))
        .le(exp(log(delta)), by=tails.tail_of_mistakes)
        .eq(delta)
    )


both_sides = theorem(
    "repaired.both_sides",
    Pr(statements.EITHER_SIDE) <= Pr(some_exceeds(y, 1)) + Pr(some_exceeds(y, -1)),
    given=WEIGHTS,
    title="Both sides together, as (5) needs",
)


def _at_half(p: Proof, side: int) -> Lemma:
    return p.use(statements.exponential_a.at(sigma=side, delta=delta / 2))


@statements.two_sided.proof
def two_sided(p: Proof) -> list[Lemma]:
    p.use(forgetting.conditions)
    return [both_sides, _at_half(p, 1), _at_half(p, -1)]


@theorem(
    "repaired.excess",
    Pr(statements.EXCESS > x + y)
    <= Pr(some_exceeds(x, 1)) + Pr(DEVIATION.where({sign: -1, w: w_0}) > y),
    given=[*WEIGHTS, statements.MINIMISES],
    example=statements.ONE_MEMBER,
)
def excess(p: Proof) -> Lemma:
    """The excess risk needs the other side only at w₀"""
    return p.have(p.goal, by=statements.MINIMISES, choosing={w: w_emp(omega)})


@statements.excess_risk.proof
def excess_risk(p: Proof) -> list[Lemma]:
    p.use(forgetting.conditions)
    at_best = p.use(single.at(exponential(), sigma=-1, w=w_0, delta=delta / 2))
    return [excess, _at_half(p, 1), at_best]


paths = Draw(omega, variable("law", Law(PATH), "any distribution of the samples"))
events = variable("events", (INTEGER, PATH, proofs.PROPOSITION), "a list of events")
ANY_EVENT = exists(i, proofs.all_of(*RECENT, events(i, omega)))
_EACH = forall(i, proofs.implies(proofs.all_of(*RECENT), paths.Pr(events(i, omega)) <= delta / n))


@theorem(
    "repaired.split_delta",
    paths.Pr(ANY_EVENT) <= delta,
    given=[n >= 1, _EACH],
    example=EXAMPLE.at({events: proofs.function(i, omega, proofs.FALSE), paths.law: SAMPLES}),
)
def split_delta(p: Proof) -> Lemma:
    """Any n bounds at δ/n each hold together, so one may be chosen after seeing the data"""
    return (
        p.calc(paths.Pr(ANY_EVENT))
        .le(recent_sum(paths.Pr(events(i, omega))), by=library.union)
        .le(recent_sum(delta / n), by=_EACH)
        .eq(delta)
    )


@statements.grid.proof
def grid(p: Proof) -> list[Lemma]:
    p.have((delta / G > 0) & (delta / G < 1))
    each = p.use(statements.exponential_c.at(alpha=statements.rate(g), delta=delta / G))
    return [split_delta, each]
