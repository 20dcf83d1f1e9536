"""The weights, hypotheses and widths that the repaired theorems speak of."""

from functools import cache, partial

from vcforget import proofs
from vcforget.derivations import general
from vcforget.derivations.general import (
    DEVIATION,
    SHORTFALL,
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    L,
    Pr,
    R_bar,
    R_emp,
    V,
    a,
    k,
    laws,
    recent_sum,
    risk_at,
    sign,
    t,
    u,
    x,
    y,
)
from vcforget.derivations.paper.derived import (
    ABSOLUTE,
    OLDER,
    B,
    closed_form,
    mean_lag,
    quadratic_root,
    variance_factor,
)
from vcforget.derivations.paper.printed import power_bound
from vcforget.derivations.setting import (
    RATE,
    P,
    alpha,
    delta,
    growth,
    h,
    i,
    kappa,
    n,
    r_emp,
    w,
    weight,
)
from vcforget.proofs import (
    EULER,
    INTEGER,
    Term,
    all_of,
    define,
    derive,
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    maximum,
    number,
    series,
    sqrt,
    substitute,
    summable,
    variable,
)

Values = dict[Term, Term]
c = variable("c", INTEGER, "about how many ghost samples there are in all")
m = variable("m", INTEGER, "the number of ghost samples for each lag")
T = variable("T", INTEGER, "how many samples there have been")
largest = variable("a_max", meaning="a bound on the largest weight")
v = variable("v", meaning="a bound on the variance, relative to the risk in Theorem B")
level = variable("ell", meaning="a level of confidence, as the logarithm of a chance")
Delta = variable("Delta", meaning="the most that a risk moves in one step")
capacity = variable("A", meaning="the capacity of Theorem C")
g, G = variable("g", INTEGER, "a place in a grid or a code"), variable("G", INTEGER, "a count")


def exponential() -> Values:
    """What the general symbols stand for under exponential forgetting."""
    return {a: weight, V: variance_factor(), t: closed_form(OLDER), largest: alpha}


def identical() -> Values:
    return {**exponential(), laws: function(i, P)}


HISTORY = (*RATE, T >= 1)
UNSEEN = (1 - alpha) ** T  # the weight that older samples would have had
FINITE_WEIGHT = indicator(i < T) * (weight(i) * (1 / (1 - UNSEEN)))


def finite() -> Values:
    """And after T samples, whose weights are scaled up to sum to 1."""
    return {
        a: function(i, FINITE_WEIGHT),
        V: variance_factor() * (1 + UNSEEN) / (1 - UNSEEN),
        t: maximum(0, (1 - alpha) ** n - UNSEEN) / (1 - UNSEEN),
        largest: alpha / (1 - UNSEEN),
    }


for _weights, _which in ((weight, "exponential"), (function(i, FINITE_WEIGHT), "T exponential")):
    _risk, _estimate = (function(w, substitute(r, {a: _weights})) for r in (R_bar, R_emp))
    define("R̄", _risk, f"the average of past risks, with {_which} weights", latex=r"\bar R")
    define("R_emp", _estimate, f"the weighted risk, with {_which} weights")

WEIGHT_CONDITIONS = all_of(*WEIGHTS, *SQUARES_WITHIN_V, TAIL <= t)
BELOW_LARGEST = forall(i, implies(i >= 0, a(i) <= largest))
ALL_CONDITIONS = all_of(*WEIGHTS, *SQUARES_WITHIN_V, TAIL <= t, BELOW_LARGEST)


def log_growth(points: Term) -> Term:
    """A bound on the logarithm of the growth function, by the VC dimension."""
    return log(power_bound(points + h + 1))


def some_exceeds(width: Term, side: Term | int = sign) -> Term:
    return exists(w, substitute(DEVIATION, {sign: side}) > width)


def hoeffding_exponent(deviation: Term, variance: Term = V) -> Term:
    return substitute(ABSOLUTE.least, {V: variance, kappa: deviation})


@cache
def single_width() -> Term:
    return derive.roots(eq(hoeffding_exponent(y), log(delta)), y)[0]


# Symmetrization: lag i has k(i) ghosts, which costs a factor 1 + 1/k(i).
INFLATED = function(i, u(i) * (1 + 1 / k(i)))
SOME_LARGE_SUM = Pr(exists(w, recent_sum(u(i) * SHORTFALL) > x))

# Theorem A
GHOST_VARIANCE = V + (2 + n / c) / c
FOR_A = (*WEIGHTS, *SQUARES_WITHIN_V, SIGN, n >= 0, c >= 1, TAIL <= t, growth(2 * n + c) <= exp(L))


def exponent_a() -> Term:
    return L + hoeffding_exponent(x, GHOST_VARIANCE)


@cache
def root_a() -> Term:
    """The x at which the tail exp(exponent_a) is δ."""
    return derive.roots(eq(exponent_a(), log(delta)), x, whole=[GHOST_VARIANCE])[0]


def width_a() -> Term:
    return root_a() + t


def for_theorem_a(weights: Values) -> Values:
    return {**weights, L: log_growth(2 * n + c)}


# Theorem B
WEIGHTED_SQUARES = series(a(i) ** 2 * risk_at(i, w), i)
SQUARES_WITHIN_RISK = forall(w, WEIGHTED_SQUARES <= v * R_bar)
SQUARES_CONVERGE = summable(a(i) ** 2, i)
FOR_B = (
    *(*WEIGHTS, SQUARES_CONVERGE, BELOW_LARGEST, SQUARES_WITHIN_RISK),
    *(largest > 0, v >= 0, m >= 1, n >= 0, TAIL <= t),
)
LEVEL = maximum(1, L - log(delta))
scale_b = function(level, 2 * level * (m + 1) * (m * v + largest) / m**2)


def bound_b(estimate: Term = R_emp, at_level: Term = LEVEL) -> Term:
    """The larger root of the quadratic that (18) led to."""
    return substitute(quadratic_root(), {B: scale_b(at_level), r_emp: estimate + t})


def for_theorem_b(weights: Values, ratio: Term = largest) -> Values:
    return {**weights, v: weights[ratio], L: log_growth((m + 1) * n)}


# Theorem C
PER_DIMENSION, PER_LOG = number("7.13"), number("0.61")
CAPACITY_C = PER_DIMENSION * h + PER_LOG * (log(EULER * (h + 1)) - log(delta))
WIDTH_C = sqrt(V * CAPACITY_C)


def exponential_width_c() -> Term:
    return substitute(WIDTH_C, exponential())


# Drift
DRIFT = forall(w, i, implies(i >= 0, abs(risk_at(i, w) - risk_at(0, w)) <= i * Delta))


def drift_bound(rate: Term) -> Term:
    return substitute(sqrt(capacity * variance_factor()) + Delta * mean_lag(), {alpha: rate})


@cache
def rate_for_variance() -> Term:
    return derive.roots(eq(variance_factor(), V), alpha)[0]


@cache
def trade_off() -> Term:
    """The drift bound as a function of V."""
    lag = derive.simplified(substitute(mean_lag(), {alpha: rate_for_variance()}))
    return sqrt(capacity * V) + Delta * lag


@cache
def best_variance() -> Term:
    return derive.roots(eq(derive.slope(trade_off(), V), 0), V)[0]


def best_rate() -> Term:
    return substitute(rate_for_variance(), {V: best_variance()})


EXAMPLE = general.EXAMPLE.at({c: 10, m: 1, T: 5, largest: 1, v: 1, level: 1, Delta: 0, G: 2})
theorem = partial(proofs.theorem, example=EXAMPLE)
