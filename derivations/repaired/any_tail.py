"""Theorem A from a tail inequality alone, with no generating function. It costs a factor 2/η."""

from vcforget import library
from vcforget.proofs import Lemma, Proof, eq, exists, exp, forall, function, indicator, variable

from ..arrays import CELLS, A, cell_loss, k, on_array, picks, process, row_mean, row_sum
from ..general import MISTAKES, SHORTFALL, TAIL, WEIGHTS, K, L, N, Pr, a, recent_sum, t, u, x
from ..setting import growth, loss
from ..symbols import i, n, w
from . import ghosts, tails
from .definitions import EXAMPLE, some_exceeds, theorem
from .fixed_arrays import over_patterns
from .ghosts import majorant_for, on_samples
from .widths import INFLATED

eta = variable("eta", meaning="a margin that is added to the deviation")
INFLATED_WEIGHTS = INFLATED.where({u: a})
_GAP = process(INFLATED_WEIGHTS)
RARE = forall(A, w, picks.Pr(_GAP > x) <= K)
SOME_EXCEEDS = Pr(some_exceeds(x + eta + t, 1))


@theorem(
    "repaired.any_tail",
    SOME_EXCEEDS <= exp(L) * (2 * K / eta),
    given=[
        *(*WEIGHTS, n >= 0, TAIL <= t, forall(i, k(i) >= 1), CELLS <= N, growth(N) <= exp(L)),
        *(x >= 0, eta > 0, RARE),
    ],
    example=EXAMPLE.at({n: 1, eta: 1, K: 1}),
)
def any_tail(p: Proof) -> Lemma:
    """Any tail inequality for one member on a fixed array carries over to the whole class"""
    psi, scaled = 2 * indicator(_GAP > x) / eta, function(i, INFLATED_WEIGHTS(i) / eta)
    at_most_one = p.have(row_mean(cell_loss(w)) <= 1, by=row_sum(cell_loss(w)) <= row_sum(1))
    limited = p.calc(_GAP).le(2 * recent_sum(a(i)), by=at_most_one).le(2, by=library.partial_sum)
    # A variable that is at most 2, and whose mean is η above x, is above x with chance η/2.
    below = p.calc(-x / eta + on_array(scaled, scaled)).eq((_GAP - x) / eta).le(psi, by=limited)
    recent = recent_sum(a(i) * SHORTFALL)
    on_real = p.have(eq(on_samples(scaled, scaled).where(MISTAKES), recent / eta))
    each = p.calc(picks.E(psi)).eq(2 * picks.Pr(_GAP > x) / eta).le(2 * K / eta, by=RARE)
    on_arrays = over_patterns(p, psi, 2 * K / eta, [(INFLATED_WEIGHTS,) * 2], [each])
    rule = ghosts.by_own_majorant.at(majorant_for((scaled, scaled), -x / eta, psi), f=loss)
    return (
        p.calc(SOME_EXCEEDS)
        .le(Pr(exists(w, recent > x + eta)), by=tails.cutoff_of_mistakes)
        .le(exp(L) * (2 * K / eta), by=[rule, on_real, below, on_arrays])
    )
