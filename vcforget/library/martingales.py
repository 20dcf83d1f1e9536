"""Sums of gains that may depend on the past: `ville`, up to a finite horizon.

The seeds ω(0), ω(1), … are independent. The gain on row i is any function of those up to its own.
"""

from vcforget.library.independence import redraw, redrawn
from vcforget.library.symbols import i, omega, x, z
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Law,
    Lemma,
    Proof,
    Term,
    all_of,
    bounded,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    independent,
    indicator,
    rules,
    theorem,
    total,
    variable,
)

t, T = variable("t", INTEGER, "a time"), variable("T", INTEGER, "the horizon")
laws = variable("nu", (INTEGER, Law(POINT)), "the law of the seed of each row")
seed, seeds = variable("z_new", POINT, "another seed"), Draw(omega, independent(i, laws(i)))
E, Pr, PROCESS = seeds.E, seeds.Pr, (INTEGER, omega.sort, POINT, REAL)


def reseeded(term: Term, row: Term) -> Term:
    return redrawn(term, row, seed)


def sees_no_future(process: Term) -> Term:
    now = process(i, omega, z)
    return forall(i, t, omega, z, seed, implies(i <= t, eq(reseeded(now, t), now)))


d = variable("d", PROCESS, "d(i, ω, z) is the gain on row i, from the earlier seeds and its own")
u = variable("u", INTEGER, "an earlier time")
gained = function(t, total(d(i, omega, omega(i)), i, 0, t - 1))
_FAIR = forall(
    t, implies((0 <= t) & (t < T), forall(omega, Draw(z, laws(t)).E(exp(d(t, omega, z))) <= 1))
)
_PASSED = exists(t, all_of((1 <= t) & (t <= T), gained(t) > x))


ville_past = theorem(
    "ville.past",
    title="A new seed changes no earlier gain",
    given=[sees_no_future(d), 0 <= u, u <= t],
    claim=eq(reseeded(gained(u), t), gained(u)),
)


passes = function(t, total(indicator(gained(u) > x), u, 1, t))
stopped = function(
    t, indicator(passes(t) >= 1) * exp(x) + indicator(passes(t) < 1) * exp(gained(t))
)
_GAINS = (bounded(d(i, omega, z), i, omega, z), sees_no_future(d), _FAIR)


@theorem(
    "ville.row",
    title="Stopped once it has passed x, exp of the gain has a mean that no row raises",
    given=[*_GAINS, 0 <= t, t < T],
    claim=E(stopped(t + 1)) <= E(stopped(t)),
    example={d: function(i, omega, z, 0), t: 0, T: 1},
)
def ville_row(p: Proof) -> Lemma:
    fresh, gain = Draw(seed, laws(t)), d(t, omega, seed)
    newest = p.have(eq(gained(t + 1), gained(t) + d(t, omega, omega(t))), by=rules.sum_next)
    added = (
        p.calc(reseeded(gained(t + 1), t))
        .eq(reseeded(gained(t) + d(t, omega, omega(t)), t), by=newest)
        .eq(gained(t) + reseeded(d(t, omega, omega(t)), t), by=ville_past)
        .eq(gained(t) + gain, by=sees_no_future(d))
    )
    counted = (
        p.calc(reseeded(passes(t + 1), t))
        .eq(reseeded(passes(t) + indicator(gained(t + 1) > x), t), by=rules.sum_next)
        .eq(passes(t) + reseeded(indicator(gained(t + 1) > x), t), by=ville_past)
    )
    grows = (
        p.calc(reseeded(exp(gained(t + 1)), t))
        .eq(exp(gained(t) + gain), by=added)
        .eq(exp(gained(t)) * exp(gain))
    )
    passed = p.have(
        implies(reseeded(gained(t + 1), t) > x, exp(x) <= reseeded(exp(gained(t + 1)), t))
    )
    halted, going = indicator(passes(t) >= 1) * exp(x), indicator(passes(t) < 1) * exp(gained(t))
    each = p.have(
        reseeded(stopped(t + 1), t) <= halted + going * exp(gain), by=[counted, grows, passed]
    )
    fair = p.have(fresh.E(exp(gain)) <= 1, by=_FAIR)
    given_the_past = (
        p.calc(fresh.E(reseeded(stopped(t + 1), t)))
        .le(halted + going * fresh.E(exp(gain)), by=each)
        .le(stopped(t), by=fair)
    )
    return (
        p.calc(E(stopped(t + 1)))
        .eq(E(fresh.E(reseeded(stopped(t + 1), t))), by=redraw)
        .le(E(stopped(t)), by=given_the_past)
    )


@theorem(
    "probability.ville",
    title="Ville's inequality: if exp of each gain has mean at most 1, the total is rarely large",
    given=[*_GAINS, T >= 0],
    claim=Pr(_PASSED) <= exp(-x),
)
def ville(p: Proof) -> Lemma:
    p.have(eq(passes(0), 0), by=rules.sum_empty)
    nothing = p.have(eq(gained(0), 0), by=rules.sum_empty)
    base = p.have(E(stopped(0)) <= 1, by=p.have(stopped(0) <= 1, by=nothing))
    kept = implies(t <= T, E(stopped(t)) <= 1)
    mean = p.use(p.induction(kept, on=t, start=0, base=base, step=ville_row).at(t=T))
    counted = p.have(implies(_PASSED, passes(T) >= 1), by=rules.sum_term.at(k=t))
    return (
        p.calc(Pr(_PASSED))
        .le(E(stopped(T)) / exp(x), by=counted)
        .le(1 / exp(x), by=mean)
        .eq(exp(-x))
    )
