"""Functions of independent samples that no one sample moves much: `mcdiarmid`."""

from vcforget.library.generating import hoeffding_oscillation, other
from vcforget.library.independence import E, redraw, redrawn
from vcforget.library.independent_sums import V
from vcforget.library.sub_gaussian import sub_gaussian_tail, tails
from vcforget.library.symbols import (
    IN_RANGE,
    SEQUENCE,
    every,
    i,
    j,
    k,
    laws,
    m,
    n,
    omega,
    over,
    s,
    t,
    z,
)
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Lemma,
    Proof,
    Term,
    bounded,
    eq,
    exp,
    forall,
    function,
    if_else,
    implies,
    indicator,
    rules,
    section,
    theorem,
    total,
    variable,
)

f = variable("f", (omega.sort, REAL), "a function of the samples")
d = variable("d", (INTEGER, POINT, POINT, REAL), "the most that changing sample i moves it")
most = variable("c", SEQUENCE, "a bound on that")
path = variable("omega_2", omega.sort, "other samples")
_MOVES = forall(omega, path, abs(f(omega) - f(path)) <= over(d(i, omega(i), path(i))))
_UNMOVED = forall(i, z, eq(d(i, z, z), 0))
_LIMITED = forall(i, z, other, implies(IN_RANGE, d(i, z, other) <= most(i)))

_later = Draw(path, every.law).E
_mixed = function(k, omega, function(j, if_else(j < k, omega(j), path(j))))
_known = function(k, _later(f(_mixed(k, omega))))  # the mean of f, given the samples before k
_ONE_MORE = redrawn(f(_mixed(k + 1, omega)), k)
_EXAMPLE = {f: function(omega, 0), d: function(i, z, other, 0), most: [1], m: 0, n: 0, k: 0}


def _alike(p: Proof, left: Term, right: Term) -> Lemma:
    """f is the same at two paths that agree from m to n."""
    nothing = p.have(eq(over(d(i, left(i), right(i))), 0), by=p.have(_UNMOVED).at(i=i, z=left(i)))
    return p.have(eq(f(left), f(right)), by=[_MOVES, nothing])


with section(
    given=[m <= n + 1, bounded(f(omega), omega), _MOVES, _UNMOVED, _LIMITED], example=_EXAMPLE
):

    @theorem(
        "mcdiarmid.step",
        E(exp(s * _known(k + 1))) <= E(exp(s * _known(k))) * exp(s**2 * most(k) ** 2 / 8),
        given=[m <= k, k <= n],
        title="What revealing one more sample does to the generating function",
    )
    def mcdiarmid_step(p: Proof) -> Lemma:
        kth, before, after = Draw(z, laws(k)).E, _known(k), function(z, _later(_ONE_MORE))
        with_entry = p.define("with", function(z, redrawn(_mixed(k + 1, omega), k)))
        at_z, at_other = with_entry(z), with_entry(other)
        elsewhere = p.have(_UNMOVED).at(i=i, z=at_z(i))
        moved = p.calc(over(d(i, at_z(i), at_other(i))))
        moved = moved.le(over(indicator(eq(i, k)) * most(k)), by=[elsewhere, _LIMITED])
        moved = moved.eq(most(k), by=rules.sum_single)
        near = p.have(f(at_z) - f(at_other) <= most(k), by=[_MOVES, moved])
        close = p.have(after(z) - after(other) <= most(k), by=near)
        hidden = p.define("hidden", function(z, redrawn(_mixed(k, omega), k, path=path)))(z)
        mean = (
            p.calc(before)
            .eq(_later(kth(f(hidden))), by=redraw)
            .eq(_later(kth(f(at_z))), by=_alike(p, hidden, at_z))
            .eq(kth(after(z)), by=rules.fubini)
        )
        factor = exp(s**2 * most(k) ** 2 / 8)
        given_the_past = (
            p.calc(kth(exp(s * after(z))))
            .eq(exp(s * before) * kth(exp(s * (after(z) - before))))
            .le(exp(s * before) * factor, by=[hoeffding_oscillation, close, mean])
        )
        return (
            p.calc(E(exp(s * _known(k + 1))))
            .eq(E(kth(exp(s * after(z)))), by=redraw)
            .le(E(exp(s * before)) * factor, by=given_the_past)
        )

    _DEVIATION = f(omega) - E(f(omega))

    @theorem(
        "mcdiarmid.inequality",
        tails(_DEVIATION, -2 * t**2 / V, every),
        given=[over(most(i) ** 2) <= V, V > 0, t >= 0],
        title="McDiarmid's inequality of bounded differences",
    )
    def mcdiarmid(p: Proof) -> list[Lemma]:
        mean, so_far = E(f(omega)), function(k, total(most(i) ** 2, i, m, k - 1))
        generating = function(k, E(exp(s * _known(k))))
        bound = function(k, exp(s * mean + s**2 * so_far(k) / 8))
        first = p.have(eq(_known(m), mean), by=_alike(p, _mixed(m, omega), path))
        last = p.have(eq(_known(n + 1), f(omega)), by=_alike(p, _mixed(n + 1, omega), omega))
        base = p.calc(generating(m)).eq(exp(s * mean), by=first).le(bound(m), by=rules.sum_empty)
        q, factor = p.supposing(m <= k, k <= n, generating(k) <= bound(k)), s**2 * most(k) ** 2 / 8
        step = (
            q.calc(generating(k + 1))
            .le(generating(k) * exp(factor), by=mcdiarmid_step)
            .le(bound(k) * exp(factor))
            .eq(exp(s * mean + s**2 * (so_far(k) + most(k) ** 2) / 8))
            .eq(bound(k + 1), by=rules.sum_next)
        )
        whole = p.induction(generating(k) <= bound(k), k, m, base, step, end=n + 1)
        any_s = (
            p.calc(E(exp(s * f(omega))))
            .eq(generating(n + 1), by=last)
            .le(bound(n + 1), by=whole)
            .eq(exp(s * mean + s**2 * over(most(i) ** 2) / 8))
            .le(exp(s * mean + s**2 * (V / 4) / 2))
        )
        rule = sub_gaussian_tail.at(law=every.law, X=function(omega, f(omega)), mu=mean, v=V / 4)
        return [p.use(rule, by=any_s), p.have(eq(-(t**2) / (2 * (V / 4)), -2 * t**2 / V))]
