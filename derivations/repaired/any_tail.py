"""Theorem A from a tail inequality alone, with no generating function. It costs a factor 2/η."""

from vcforget.derivations import lemmas
from vcforget.derivations.general import (
    CELLS,
    DEVIATION,
    EXAMPLE,
    TAIL,
    WEIGHTS,
    A,
    L,
    N,
    a,
    cell_loss,
    chance_that_some_member,
    head,
    k,
    over_choices,
    row_mean,
    row_sum,
    sign,
    t,
    theorem,
    x,
)
from vcforget.derivations.repaired import arrays, ghosts, theorem_a
from vcforget.derivations.repaired.any_loss import ZERO_ONE
from vcforget.derivations.repaired.ghosts import K, on_array, on_samples, process
from vcforget.derivations.setting import growth, i, n, omega, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, forall, function, indicator
from vcforget.kernel.terms import substitute, variable
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

eta = variable("eta")
INFLATED = function(i, a(i) * (1 + 1 / k(i)))
EXCEEDS = indicator(process(INFLATED) > x)
ON_EVERY_ARRAY = forall(A, forall(w, over_choices(EXCEEDS) <= K))
UPWARDS = substitute(DEVIATION, {sign: 1})


@theorem(
    "repaired.any_tail",
    "Any tail inequality for one member on a fixed array carries over to the whole class",
    given=[
        *WEIGHTS,
        n >= 0,
        TAIL <= t,
        forall(i, k(i) >= 1),
        CELLS <= N,
        growth(N) <= exp(L),
        x >= 0,
        eta > 0,
        ON_EVERY_ARRAY,
    ],
    claim=chance_that_some_member(UPWARDS > x + eta + t) <= exp(L) * (2 * K / eta),
    example=EXAMPLE.but({n: 1, eta: 1, K: 1}),
)
def any_tail(p: Proof) -> list[Fact]:
    psi, scaled = 2 * EXCEEDS / eta, function(i, INFLATED(i) / eta)
    ones = sum_constant(m=0, n=k(i), c=1)
    at_most_one = p.have(
        row_mean(cell_loss()) <= 1, p.have(row_sum(cell_loss()) <= row_sum(1), by=termwise), ones
    )
    limited = p.have(process(INFLATED) <= 2 * head(a(i)), at_most_one, by=termwise)
    facts = [
        p.have(process(INFLATED) <= 2, limited, lemmas.partial_sum(F=a)),
        p.have(eq(on_array(scaled, scaled), process(INFLATED) / eta), by=termwise),
        p.have((x >= 0) & (eta > 0)),
    ]
    # A variable that is at most 2, and whose mean is η above x, is above x with chance η/2.
    below = p.have(-x / eta + on_array(scaled, scaled) <= psi, *facts, by=in_isolation)
    early = theorem_a.class_cutoff(sigma=1, s=1, y=x + eta + t)
    event = early.claim.args[1].args[1](omega).args[0].args[0](w)

    def above(q: Proof) -> Fact:
        same = q.have(eq(on_samples(scaled, scaled), event.args[0] / eta), by=termwise)
        large = q.have((event.args[0] > x + eta) & (eta > 0))
        return q.have(-x / eta + on_samples(scaled, scaled) >= 1, same, large, by=in_isolation)

    rare = p.have(over_choices(EXCEEDS) <= K, instance(ON_EVERY_ARRAY, A, w))
    each = (
        p.calc(over_choices(psi))
        .eq(2 * over_choices(EXCEEDS) / eta, by=termwise)
        .le(2 * K / eta, rare)
        .fact
    )
    on_every_array = arrays.over_patterns(p, psi, each, [(INFLATED, INFLATED)])
    whole = ghosts.by_ghosts(p, ZERO_ONE, event, (scaled, scaled), below, above, on_every_array)
    return [p.use(early), whole]
