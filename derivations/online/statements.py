"""Theorems H and M. No proof is here."""

from vcforget.derivations.online import mixture, process
from vcforget.derivations.online.mixture import (
    A_RATE,
    COSTS,
    REGRET,
    RUN,
    SO_FAR,
    D,
    H,
    L,
    N,
    beta,
    error,
    over_rows,
    t,
    z,
)
from vcforget.derivations.online.process import (
    ALL_TIMES_BOUND,
    IN_ORDER,
    LOSSES,
    ONE_TIME_BOUND,
    SEEN,
    K,
    Pr,
    above,
    at_some_strength,
    at_some_time,
    below,
    exceeds,
    tilt,
    weighted_loss,
    weighted_risk,
)
from vcforget.derivations.repaired.definitions import G, T, g, single_width
from vcforget.derivations.setting import CONFIDENCE, RATE, alpha, delta, i
from vcforget.proofs import eq, forall, log, sqrt, substitute, theorem

theorem_h = theorem(
    "online.theorem_h",
    title="Theorem H: on any sequence, the mixture's faded loss is close to every rate's",
    given=[*RUN, *SO_FAR, *A_RATE],
    claim=(H(t) <= L(t, g) + 2 * D(t)) & (2 * D(t) <= sqrt(N(t) * log(G)) + 2),
    example=mixture.EXAMPLE,
)

weighted_regret = theorem(
    "online.weighted_regret",
    title="So its weighted error (4) exceeds no rate's by more than √(V·log G) + 2α",
    given=[*RUN, *SO_FAR, *A_RATE, *RATE, eq(beta, 1 - alpha)],
    claim=alpha * H(t) <= alpha * L(t, g) + sqrt(alpha / (2 - alpha) * log(G)) + 2 * alpha,
    example=mixture.EXAMPLE | {alpha: "1/2", beta: "1/2"},
)

regret = theorem(
    "online.regret",
    title="The most by which the mixture's mean loss can exceed a fixed rate's",
    given=[*RUN, T >= 1, *A_RATE],
    claim=over_rows(error(t)) / T <= over_rows(z(t, g)) / T + substitute(REGRET, COSTS),
    example=mixture.EXAMPLE,
)

theorem_m = theorem(
    "online.theorem_m",
    title="Theorem M: with no independence, and at all times up to any horizon T at once",
    given=[*LOSSES, forall(i, tilt(i) >= 0), T >= 0, *CONFIDENCE],
    claim=Pr(at_some_time(exceeds(tilt, -log(delta)))) <= delta,
    example=process.EXAMPLE,
)

_WEIGHTED = (*LOSSES, IN_ORDER, *CONFIDENCE)

hoeffding = theorem(
    "online.hoeffding",
    title="So at one time Hoeffding's interval needs no independence",
    given=[*_WEIGHTED, t >= 1],
    claim=lambda: (
        Pr(
            abs(weighted_risk(t) - weighted_loss(t))
            > substitute(single_width(), SEEN | {delta: delta / 2})
        )
        <= delta
    ),
    example=process.EXAMPLE,
)

one_time = theorem(
    "online.one_time",
    title="A bound on the weighted conditional risk at one time, at all strengths at once",
    given=[*_WEIGHTED, t >= 1, K >= 0],
    claim=Pr(at_some_strength(above(ONE_TIME_BOUND))) <= delta,
    example=process.EXAMPLE,
)

_EVER = (*_WEIGHTED, T >= 0, K >= 0)
all_times = theorem(
    "online.all_times",
    title="A bound on it at all times and strengths at once, however many there are",
    given=_EVER,
    claim=Pr(at_some_strength(at_some_time(above(ALL_TIMES_BOUND)))) <= delta,
    example=process.EXAMPLE,
)

_HALVED = substitute(ALL_TIMES_BOUND, {delta: delta / 2})
interval = theorem(
    "online.interval",
    title="An interval for it at all times at once",
    given=_EVER,
    claim=Pr(
        at_some_strength(at_some_time(above(_HALVED)))
        | at_some_strength(at_some_time(below(_HALVED)))
    )
    <= delta,
    example=process.EXAMPLE,
)
