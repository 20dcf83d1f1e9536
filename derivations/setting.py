"""The definitions that the paper's statements are made of."""

from functools import partial

from vcforget import proofs
from vcforget.proofs import define, eq, exists, forall, function, indicator, series, sup, total

from .symbols import (
    P,
    alpha,
    alpha_0,
    cutoff,
    delta,
    epsilon,
    errs,
    h,
    i,
    kappa,
    n,
    omega,
    omega_1,
    omega_2,
    r_emp,
    w,
    z,
)

RATE = (alpha > 0, alpha < 1)
CONFIDENCE = (delta > 0, delta < 1)
SAMPLES = proofs.independent(i, P)
one_sample, samples = proofs.Draw(z, P), proofs.Draw(omega, SAMPLES)
first_run, second_run = proofs.Draw(omega_1, SAMPLES), proofs.Draw(omega_2, SAMPLES)
E, Pr = samples.E, samples.Pr

weight = function(i, alpha * (1 - alpha) ** i)
loss = define("loss", function(w, z, indicator(errs(w, z))), "1 for a mistake", latex=r"\ell")
risk = define("R", function(w, one_sample.E(loss(w, z))), "the risk, equation (1)")
empirical_risk = define(
    "R_emp", function(w, series(weight(i) * loss(w, omega(i)), i)), "the weighted risk, (4)"
)
R, R_emp = risk(w), empirical_risk(w)
R_emp1, R_emp2 = (
    define(f"R_emp{k}", function(w, R_emp.where({omega: path})), f"(4) in experiment {k}")(w)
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

growth = define(
    "growth", function(n, proofs.growth_function(errs, n)), "the most patterns on n points"
)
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
    below = forall(alpha, proofs.implies(proofs.all_of(*RATE, alpha < alpha_0), claim))
    return exists(alpha_0, (alpha_0 > 0) & below)


_claim = proofs.variable("claim", proofs.PROPOSITION)
define(
    "for all small enough α: {}",
    function(_claim, for_small_alpha(_claim)),
    latex=r"\text{for all small enough } \alpha\colon {}",
)

HALF = proofs.number("1/2")
TYPICAL = proofs.finite_model([HALF, HALF], horizon=2).at(
    {alpha: "1/10", delta: "1/20", kappa: 5, epsilon: 1, r_emp: 0, h: 1, cutoff: 3, n: 3, w: 0}
)
NEVER_ERRS = proofs.finite_model([1], mistakes=[[False]], horizon=0).model
theorem = partial(proofs.theorem, example=TYPICAL)
