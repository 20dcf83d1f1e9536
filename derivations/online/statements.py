"""Theorems H and M. No proof is here."""

from vcforget import proofs
from vcforget.library.conditioning import seen
from vcforget.proofs import Past, eq, forall, log, random_sequence, sqrt, theorem

from ..repaired.definitions import G, T, g
from ..repaired.tilting import cost
from ..repaired.widths import single_width
from ..setting import CONFIDENCE, RATE
from ..symbols import alpha, delta, i
from . import mixture, strengths, weighting
from .mixture import A_RATE, COSTS, REGRET, RUN, SO_FAR, D, H, L, N, beta, error, over_rows, t, z
from .process import LOSSES, Pr, at_some_time, before, tilt
from .strengths import ALL_TIMES_BOUND, ONE_TIME_BOUND, K, above, at_some_strength, below
from .weighting import IN_ORDER, SEEN, weighted_loss

theorem_h = theorem(
    "online.theorem_h",
    (H(t) <= L(t, g) + 2 * D(t)) & (2 * D(t) <= sqrt(N(t) * log(G)) + 2),
    given=[*RUN, *SO_FAR, *A_RATE],
    example=mixture.EXAMPLE,
    title="Theorem H: on any sequence, the mixture's faded loss is close to every rate's",
)

weighted_regret = theorem(
    "online.weighted_regret",
    alpha * H(t) <= alpha * L(t, g) + sqrt(alpha / (2 - alpha) * log(G)) + 2 * alpha,
    given=[*RUN, *SO_FAR, *A_RATE, *RATE, eq(beta, 1 - alpha)],
    example=mixture.EXAMPLE | {alpha: "1/2", beta: "1/2"},
    title="So its weighted error (4) exceeds no rate's by more than √(V·log G) + 2α",
)

regret = theorem(
    "online.regret",
    over_rows(error(t)) / T <= over_rows(z(t, g)) / T + REGRET.where(COSTS),
    given=[*RUN, T >= 1, *A_RATE],
    example=mixture.EXAMPLE,
    title="The most by which the mixture's mean loss can exceed a fixed rate's",
)

Z = random_sequence("Z")
_COST = cost(tilt(i), proofs.E(Z(i), Past(i - 1, seen)))
_EXCEEDS = before(t, _COST) > before(t, tilt(i) * Z(i)) + -log(delta)
FOR_M = (*LOSSES, forall(i, tilt(i) >= 0), T >= 0, *CONFIDENCE)

theorem_m = theorem(
    "online.theorem_m",
    proofs.Pr(at_some_time(_EXCEEDS)) <= delta,
    given=FOR_M,
    example=strengths.EXAMPLE,
    title="Theorem M: with no independence, and at all times up to any horizon T at once",
)

_WEIGHTED = (*LOSSES, IN_ORDER, *CONFIDENCE)

hoeffding = theorem(
    "online.hoeffding",
    lambda: (
        Pr(
            abs(weighting.weighted_risk(t) - weighted_loss(t))
            > single_width().where(SEEN | {delta: delta / 2})
        )
        <= delta
    ),
    given=[*_WEIGHTED, t >= 1],
    example=strengths.EXAMPLE,
    title="So at one time Hoeffding's interval needs no independence",
)

one_time = theorem(
    "online.one_time",
    Pr(at_some_strength(above(ONE_TIME_BOUND))) <= delta,
    given=[*_WEIGHTED, t >= 1, K >= 0],
    example=strengths.EXAMPLE,
    title="A bound on the weighted conditional risk at one time, at all strengths at once",
)

_EVER = (*_WEIGHTED, T >= 0, K >= 0)
all_times = theorem(
    "online.all_times",
    Pr(at_some_strength(at_some_time(above(ALL_TIMES_BOUND)))) <= delta,
    given=_EVER,
    example=strengths.EXAMPLE,
    title="A bound on it at all times and strengths at once, however many there are",
)

_HALVED = ALL_TIMES_BOUND.where({delta: delta / 2})
interval = theorem(
    "online.interval",
    Pr(
        at_some_strength(at_some_time(above(_HALVED)))
        | at_some_strength(at_some_time(below(_HALVED)))
    )
    <= delta,
    given=_EVER,
    example=strengths.EXAMPLE,
    title="An interval for it at all times at once",
)
