"""The paper's symbols, and the definitions that its statements are made of."""

from functools import partial

from vcforget import proofs
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    POINT,
    PROPOSITION,
    Draw,
    Law,
    all_of,
    binomial,
    define,
    eq,
    exists,
    finite_model,
    forall,
    function,
    growth_function,
    implies,
    independent,
    indicator,
    number,
    series,
    substitute,
    sup,
    total,
    variable,
    variables,
)

alpha = variable("alpha", meaning="the forgetting rate, which is the newest sample's weight")
alpha_0 = variable("alpha_0", meaning="a threshold for α")
delta = variable("delta", meaning="the chance that a bound may fail")
kappa = variable("kappa", meaning="a deviation of the weighted risk from the risk")
epsilon = variable("epsilon", meaning="a small distance")
r_emp = variable("R_emp", meaning="a value of the weighted risk")
h = variable("h", INTEGER, "the VC dimension, or a bound on it")
cutoff = variable("l", INTEGER, "the cutoff: the oldest lag that is kept")
i, j, n = variables("i j n", INTEGER)

# The class of mistakes has the same VC dimension and growth function as the class of classifiers.
z = variable("z", POINT, "a labelled sample")
w, w_0 = (variable(name, MEMBER, "a classifier in the class") for name in ("w", "w_0"))
errs = variable("errs", (MEMBER, POINT, PROPOSITION), "whether a classifier mislabels a sample")
P = variable("P", Law(POINT), "the distribution of the samples")
PATH = (INTEGER, POINT)
omega = variable("omega", PATH, "the samples: ω(i) came i steps ago")
omega_1, omega_2 = (variable(f"omega_{k}", PATH, f"the samples of experiment {k}") for k in (1, 2))
w_emp = variable("w_emp", (PATH, MEMBER), "the classifier that is learnt from the samples")

RATE = (alpha > 0, alpha < 1)
CONFIDENCE = (delta > 0, delta < 1)
SAMPLES = independent(i, P)
one_sample, samples = Draw(z, P), Draw(omega, SAMPLES)
first_run, second_run = Draw(omega_1, SAMPLES), Draw(omega_2, SAMPLES)
E, Pr = samples.E, samples.Pr

weight = function(i, alpha * (1 - alpha) ** i)
loss = define("loss", function(w, z, indicator(errs(w, z))), "1 for a mistake", latex=r"\ell")
risk = define("R", function(w, one_sample.E(loss(w, z))), "the risk, equation (1)")
empirical_risk = define(
    "R_emp", function(w, series(weight(i) * loss(w, omega(i)), i)), "the weighted risk, (4)"
)
R, R_emp = risk(w), empirical_risk(w)
R_emp1, R_emp2 = (
    define(f"R_emp{k}", function(w, substitute(R_emp, {omega: path})), f"(4) in experiment {k}")(w)
    for k, path in ((1, omega_1), (2, omega_2))
)
R_cut, R_cut1, R_cut2 = (
    define(
        f"R_cut{k}",
        function(w, cutoff, total(weight(i) * loss(w, path(i)), i, 0, cutoff)),
        "the weighted risk up to a cutoff, (12)",
    )(w, cutoff)
    for k, path in (("", omega), (1, omega_1), (2, omega_2))
)
SOME_DEVIATES = sup(w, abs(R_emp - R)) > kappa
X = define("X", function(kappa, Pr(SOME_DEVIATES)), "the chance of a deviation, (10)")(kappa)

growth = define("growth", function(n, growth_function(errs, n)), "the most patterns on n points")
sauer_sum = define("S", function(n, h, total(binomial(n, j), j, 0, h)), "Sauer's sum")
_shatters_no_more = define(
    "VC dimension ≤ {}", function(h, growth(h + 1) < 2 ** (h + 1)), latex=r"\mathrm{VC} \le {}"
)
_shatters = define(
    "VC dimension ≥ {}", function(h, eq(growth(h), 2**h)), latex=r"\mathrm{VC} \ge {}"
)
VC_AT_MOST = (h >= 0, _shatters_no_more(h))
VC_EXACTLY = (h >= 1, _shatters(h), _shatters_no_more(h))


def for_small_alpha(claim: proofs.Term) -> proofs.Term:
    """The claim for every α below some threshold, which may depend on all else."""
    below = forall(alpha, implies(all_of(*RATE, alpha < alpha_0), claim))
    return exists(alpha_0, (alpha_0 > 0) & below)


_claim = variable("claim", PROPOSITION)
define(
    "for all small enough α: {}",
    function(_claim, for_small_alpha(_claim)),
    latex=r"\text{for all small enough } \alpha\colon {}",
)

HALF = number("1/2")
TYPICAL = finite_model([HALF, HALF], horizon=2).at(
    {alpha: "1/10", delta: "1/20", kappa: 5, epsilon: 1, r_emp: 0, h: 1, cutoff: 3, n: 3, w: 0}
)
NEVER_ERRS = finite_model([1], mistakes=[[False]], horizon=0).model
theorem = partial(proofs.theorem, example=TYPICAL)
