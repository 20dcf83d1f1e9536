"""Ville's inequality up to a finite horizon: Markov's, for a process that stops when large."""

from vcforget.derivations.general import x
from vcforget.derivations.online.mixture import for_each_row, t
from vcforget.derivations.online.process import (
    EXAMPLE,
    PROCESS,
    E,
    Pr,
    at_some_time,
    before,
    laws,
    reseeded,
    seed,
    sees_no_future,
)
from vcforget.derivations.repaired import independence
from vcforget.derivations.repaired.definitions import T
from vcforget.derivations.setting import i, omega, z
from vcforget.proofs import (
    INTEGER,
    Draw,
    Lemma,
    Proof,
    bounded,
    eq,
    exp,
    forall,
    function,
    implies,
    indicator,
    rules,
    substitute,
    theorem,
    total,
    variable,
)

d = variable("d", PROCESS, "d(i, ω, z) is the gain on row i, from the earlier seeds and its own")
u = variable("u", INTEGER, "an earlier time")
gained = function(t, before(t, d(i, omega, omega(i))))
_FAIR = for_each_row(forall(omega, Draw(z, laws(t)).E(exp(d(t, omega, z))) <= 1))
_EXAMPLE = EXAMPLE.at({d: function(i, omega, z, 0), t: 0, u: 0, x: 1})


@theorem(
    "ville.past",
    title="A new seed changes no earlier gain",
    given=[sees_no_future(d), 0 <= u, u <= t],
    claim=eq(reseeded(gained(u), t), gained(u)),
    example=_EXAMPLE,
)
def past(p: Proof) -> Lemma:
    each = (
        p.supposing(0 <= i, i <= u - 1)
        .calc(reseeded(d(i, omega, omega(i)), t))
        .eq(substitute(reseeded(d(i, omega, z), t), {z: omega(i)}))
        .eq(d(i, omega, omega(i)), by=sees_no_future(d))
    )
    return p.have(p.goal, by=each)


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
    example=_EXAMPLE,
)
def row(p: Proof) -> Lemma:
    fresh, gain = Draw(seed, laws(t)), d(t, omega, seed)
    newest = p.have(
        eq(gained(t + 1), gained(t) + d(t, omega, omega(t))), by=rules.sum_next.at(n=t - 1)
    )
    added = (
        p.calc(reseeded(gained(t + 1), t))
        .eq(reseeded(gained(t) + d(t, omega, omega(t)), t), by=newest)
        .eq(gained(t) + reseeded(d(t, omega, omega(t)), t), by=past.at(u=t))
        .eq(
            gained(t) + gain,
            by=p.have(sees_no_future(d)).at(i=t, t=t, z=seed, z_new=seed, omega=omega),
        )
    )
    counted = (
        p.calc(reseeded(passes(t + 1), t))
        .eq(reseeded(passes(t) + indicator(gained(t + 1) > x), t), by=rules.sum_next)
        .eq(passes(t) + reseeded(indicator(gained(t + 1) > x), t), by=past)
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
        .eq(
            E(fresh.E(reseeded(stopped(t + 1), t))),
            by=independence.one_entry.at(X=function(omega, stopped(t + 1)), j=t, laws=laws),
        )
        .le(E(stopped(t)), by=given_the_past)
    )


@theorem(
    "probability.ville",
    title="Ville's inequality: if exp of each gain has mean at most 1, the total is rarely large",
    given=[*_GAINS, T >= 0],
    claim=Pr(at_some_time(gained(t) > x)) <= exp(-x),
    example=_EXAMPLE,
)
def ville(p: Proof) -> Lemma:
    p.have(eq(passes(0), 0), by=rules.sum_empty)
    nothing = p.have(eq(gained(0), 0), by=rules.sum_empty)
    base = p.have(E(stopped(0)) <= 1, by=p.have(stopped(0) <= 1, by=nothing))
    kept = implies(t <= T, E(stopped(t)) <= 1)
    mean = p.use(p.induction(kept, on=t, start=0, base=base, step=row).at(t=T))
    some = at_some_time(gained(t) > x)
    counted = p.have(implies(some, passes(T) >= 1), by=rules.sum_term.at(k=t))
    return (
        p.calc(Pr(some)).le(E(stopped(T)) / exp(x), by=counted).le(1 / exp(x), by=mean).eq(exp(-x))
    )
