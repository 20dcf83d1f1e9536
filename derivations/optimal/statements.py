"""Theorem N, for h equally likely points, fair-coin labels and a class with every labelling."""

from functools import partial

from vcforget import proofs
from vcforget.proofs import INTEGER, POINT, eq, exists, forall, iff, number, sqrt, variable

from ..setting import HALF, RATE, TYPICAL, Pr, R, R_emp, one_sample
from ..symbols import alpha, delta, errs, h, j, kappa, w, z

site = variable("site", (POINT, INTEGER), "the input of a sample: one of the points 0 to h − 1")
label = variable("label", (POINT, proofs.PROPOSITION), "the label of a sample")
labelling = variable("f", (INTEGER, proofs.PROPOSITION), "a labelling of the points")

A_SITE = (0 <= j) & (j <= h - 1)
ON_SITES = forall(z, A_SITE.where({j: site(z)}))
EQUALLY_LIKELY = forall(
    j,
    proofs.implies(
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

row = variable("row", (INTEGER, proofs.MEMBER), "a list of classifiers")
ONE_SITE = {site: proofs.function(z, 0), label: proofs.function(z, errs(row(0), z))}
opposites = proofs.theorem(
    "shattered.example",
    EVERY_LABELLING.where(ONE_SITE),
    given=[forall(z, iff(errs(row(1), z), ~errs(row(0), z)))],
    example=TYPICAL,
    title="On one point, two opposite classifiers are every labelling",
)
EXAMPLE = TYPICAL.at({**ONE_SITE, alpha: HALF, kappa: 1, j: 0}, by=opposites)
theorem = partial(proofs.theorem, example=EXAMPLE)

theorem_n = theorem(
    "exponential.theorem_n",
    Pr(exists(w, R - R_emp > FLOOR)) > number("1/20"),
    given=[*FAMILY, *SLOW],
    title="Theorem N: some risk exceeds its estimate by √(hV)/7 more often than once in twenty",
)
no_narrower = theorem(
    "exponential.least_width",
    kappa > FLOOR,
    given=[*FAMILY, *SLOW, delta <= number("1/20"), Pr(exists(w, R - R_emp > kappa)) <= delta],
    title="So no valid width is below √(hV)/7",
)
