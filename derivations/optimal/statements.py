"""Theorem N, for h equally likely points, fair-coin labels and a class with every labelling."""

from functools import partial

from vcforget import proofs
from vcforget.derivations.setting import (
    HALF,
    RATE,
    TYPICAL,
    Pr,
    R,
    R_emp,
    alpha,
    delta,
    errs,
    h,
    j,
    kappa,
    one_sample,
    w,
    z,
)
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    POINT,
    PROPOSITION,
    eq,
    exists,
    forall,
    function,
    iff,
    implies,
    number,
    sqrt,
    substitute,
    variable,
)

site = variable("site", (POINT, INTEGER), "the input of a sample: one of the points 0 to h − 1")
label = variable("label", (POINT, PROPOSITION), "the label of a sample")
labelling = variable("f", (INTEGER, PROPOSITION), "a labelling of the points")

A_SITE = (0 <= j) & (j <= h - 1)
ON_SITES = forall(z, substitute(A_SITE, {j: site(z)}))
EQUALLY_LIKELY = forall(
    j,
    implies(
        A_SITE,
        eq(one_sample.Pr(eq(site(z), j) & label(z)), 1 / (2 * h))
        & eq(one_sample.Pr(eq(site(z), j) & ~label(z)), 1 / (2 * h)),
    ),
)
FOLLOWS_LABELLING = forall(z, iff(errs(w, z), ~iff(labelling(site(z)), label(z))))
EVERY_LABELLING = forall(labelling, exists(w, FOLLOWS_LABELLING))
FAMILY = (h >= 1, ON_SITES, EQUALLY_LIKELY, EVERY_LABELLING)
VARIANCE = alpha / (2 - alpha)
SLOW = (*RATE, alpha <= 1 / h)
FLOOR = sqrt(h * VARIANCE) / 7

row = variable("row", (INTEGER, MEMBER), "a list of classifiers")
ONE_SITE = {site: function(z, 0), label: function(z, errs(row(0), z))}
opposites = proofs.theorem(
    "shattered.example",
    title="On one point, two opposite classifiers are every labelling",
    given=[forall(z, iff(errs(row(1), z), ~errs(row(0), z)))],
    claim=substitute(EVERY_LABELLING, ONE_SITE),
    example=TYPICAL,
)
EXAMPLE = TYPICAL.at({**ONE_SITE, alpha: HALF, kappa: 1, j: 0}, by=opposites)
theorem = partial(proofs.theorem, example=EXAMPLE)

theorem_n = theorem(
    "exponential.theorem_n",
    title="Theorem N: some risk exceeds its estimate by √(hV)/7 more often than once in twenty",
    given=[*FAMILY, *SLOW],
    claim=Pr(exists(w, R - R_emp > FLOOR)) > number("1/20"),
)
no_narrower = theorem(
    "exponential.least_width",
    title="So no valid width is below √(hV)/7",
    given=[*FAMILY, *SLOW, delta <= number("1/20"), Pr(exists(w, R - R_emp > kappa)) <= delta],
    claim=kappa > FLOOR,
)
