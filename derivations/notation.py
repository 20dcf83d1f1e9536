"""How the definitions are written when a statement is shown."""

from vcforget.derivations import general
from vcforget.derivations import setting as paper
from vcforget.derivations.future import gaussian_mean, loss_range
from vcforget.derivations.future.thresholds import real
from vcforget.derivations.general import a
from vcforget.derivations.paper import claims
from vcforget.derivations.setting import cutoff, delta, h, i, kappa, omega, w, z
from vcforget.kernel.language import (
    all_of,
    function,
    iff,
    log,
)
from vcforget.kernel.sorts import BOOL, INT
from vcforget.kernel.terms import substitute, variable
from vcforget.syntax.printing import IMPLIES, PRODUCT, QUANTIFIER, RELATION, SUM, Notation

_p, _q, _x = variable("p", BOOL), variable("q", BOOL), variable("x")
_y = variable("y")
_m, _k = variable("m", INT), variable("k", INT)


def _by_weights() -> list[Notation]:
    """R_emp and its mean are written alike for exponential weights and for any."""
    named = []
    for weights in (function(i, paper.weight(i)), a):
        for path, mark in ((omega, ""), (paper.omega_1, "1"), (paper.omega_2, "2")):
            pattern = substitute(general.R_emp, {a: weights, omega: path})
            named.append(
                Notation(pattern, (w,), f"R_emp{mark}(@0)", rf"R_{{\mathrm{{emp{mark}}}}}(@0)")
            )
        pattern = substitute(general.R_bar, {a: weights})
        named.append(Notation(pattern, (w,), "R̄(@0)", r"\bar R(@0)"))
    return named


def _for_real_losses() -> list[Notation]:
    """A star marks the loss between 0 and 1, and two the loss in any range."""
    named = [
        Notation(real(general.risk_at(i)), (i, w), "R*_@0(@1)", "R^{*}_{@0}(@1)"),
        Notation(real(paper.loss(w, z)), (w, z), "loss*(@0, @1)", r"\ell^{*}(@0, @1)"),
    ]
    for stars, risk, estimate in (
        ("*", real(general.R_bar), real(general.R_emp)),
        ("**", loss_range.RISK, loss_range.ESTIMATE),
    ):
        for weights in (function(i, paper.weight(i)), a):
            for pattern, text, latex in (
                (risk, "R̄", r"\bar R"),
                (estimate, "R_emp", r"R_{\mathrm{emp}}"),
            ):
                weighted = substitute(pattern, {a: weights})
                named.append(
                    Notation(weighted, (w,), f"{text}{stars}(@0)", f"{latex}^{{{stars}}}(@0)")
                )
    return named


NOTATIONS = (
    *_by_weights(),
    *_for_real_losses(),
    Notation(gaussian_mean.FITTED_COORDINATE, (gaussian_mean.c,), "θ̂(@0)", r"\hat\theta(@0)"),
    *(
        Notation(
            paper.partial_risk(w, path),
            (w, cutoff),
            f"R_emp{mark}^(@1)(@0)",
            rf"R_{{\mathrm{{emp{mark}}}}}^{{(@1)}}(@0)",
        )
        for path, mark in ((omega, ""), (paper.omega_1, "1"), (paper.omega_2, "2"))
    ),
    Notation(paper.X, (kappa,), "X(@0)", "X(@0)"),
    Notation(claims.PAIRS, (), "|W|", "|W|"),
    Notation(paper.R, (w,), "R(@0)", "R(@0)"),
    Notation(general.risk_at(i), (i, w), "R_@0(@1)", "R_{@0}(@1)"),
    Notation(paper.loss(w, z), (w, z), "loss(@0, @1)", r"\ell(@0, @1)"),
    Notation(paper.VC_AT_MOST[1], (h,), "VC dimension ≤ @0", r"\mathrm{VC} \le @0", RELATION),
    Notation(paper.VC_EXACTLY[1], (h,), "VC dimension ≥ @0", r"\mathrm{VC} \ge @0", RELATION),
    Notation(paper.growth(_m), (_m,), "growth(@0)", r"\Pi(@0)"),
    Notation(paper.sauer_sum(_m, _k), (_m, _k), "S(@0, @1)", "S(@0, @1)"),
    Notation(
        paper.for_small_alpha(_p),
        (_p,),
        "for all small enough α: @0",
        r"\text{for all small enough } \alpha\colon @0",
        QUANTIFIER,
    ),
    Notation(_x - log(delta), (_x,), "@0 − log(δ)", r"@0 + \log\frac{1}{\delta}", SUM, SUM),
    Notation(
        _x - log(delta / _y), (_x, _y), "@0 + log(@1/δ)", r"@0 + \log\frac{@1}{\delta}", SUM, SUM
    ),
    Notation(
        -(_x * log(delta) / 2),
        (_x,),
        "@0·log(1/δ)/2",
        r"\frac{1}{2} \, @0 \, \log\frac{1}{\delta}",
        PRODUCT,
        PRODUCT,
    ),
    Notation(
        -(_x * log(delta / _y) / 2),
        (_x, _y),
        "@0·log(@1/δ)/2",
        r"\frac{1}{2} \, @0 \, \log\frac{@1}{\delta}",
        PRODUCT,
        PRODUCT,
    ),
    Notation((_x > 0) & (_x < 1), (_x,), "0 < @0 < 1", "0 < @0 < 1", RELATION),
    Notation(
        paper.VC_EXACTLY[1] & paper.VC_EXACTLY[2],
        (h,),
        "VC dimension = @0",
        r"\mathrm{VC} = @0",
        RELATION,
    ),
    Notation(iff(_p, _q), (_p, _q), "@0 ⇔ @1", r"@0 \iff @1", IMPLIES, RELATION),
)

ROUTINE = (all_of(*paper.RATE), all_of(*paper.CONFIDENCE))  # the legend gives these once for all
LEGEND = (
    "R(w) is the risk of classifier w, and R_emp(w) its weighted risk, in which the sample from i "
    "steps ago has weight α(1 − α)^i. R̄(w) weights the past risks R_i(w) in the same way. X(κ) is "
    "the chance that some |R_emp(w) − R(w)| exceeds κ. h is the VC dimension, l the cutoff, S "
    "Sauer's sum, and Q the normal tail. Always 0 < α < 1 and 0 < δ < 1."
)
