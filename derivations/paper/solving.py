"""From (17) to κ and (7), and from (18) to (8). All of this is algebra."""

from fractions import Fraction
from functools import cache

from vcforget.derivations.paper.counting import COUNT
from vcforget.derivations.paper.exponents import PRINTED_EXPONENT, PRINTED_RELATIVE_EXPONENT
from vcforget.derivations.paper.symmetrization import KAPPA_PRIME, PRINTED_SHIFT
from vcforget.derivations.setting import (
    CONFIDENCE,
    RATE,
    alpha,
    cutoff,
    delta,
    h,
    kappa,
    r_emp,
    theorem,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import E, eq, exists, exp, factorial, function, iff, log, sqrt
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs import derive
from vcforget.proofs.legacy import refutation
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.matching import replace
from vcforget.tactics.lemmas import at, log_concave, log_order, log_sign
from vcforget.tactics.proof import Proof, choosing

B, C, c, x, risk = map(variable, "BCcxR")
DOMAIN = (*RATE, *CONFIDENCE, h >= 1)
RIGHT_SIDE = COUNT * exp(-(PRINTED_EXPONENT * KAPPA_PRIME**2))  # of (17)

# (7) and (8) as printed.
CAPACITY = h * log(2 * E) - log(delta)
AT_H = substitute(PRINTED_SHIFT, {cutoff: h})
WIDTH_7 = sqrt(CAPACITY / (4 * (2 - alpha)) * alpha) + AT_H


def _shape_of_8(under_root: Term) -> Term:
    return r_emp + CAPACITY / (2 * (2 - alpha)) * alpha * (1 + sqrt(1 + under_root * r_emp))


CORE_8 = _shape_of_8(4 * (2 - alpha) / CAPACITY)
RESTORED_CORE_8 = _shape_of_8(4 * (2 - alpha) / (alpha * CAPACITY))
BOUND_8, RESTORED_BOUND_8 = CORE_8 + AT_H, RESTORED_CORE_8 + AT_H

_GAUSSIAN = eq(C * exp(-(c * x**2)), delta)


@cache
def gaussian_root() -> Term:
    return derive.roots(_GAUSSIAN, x)[0]


@theorem(
    "paper.any_constant",
    "The equation can be solved for any count C and any constant c in the exponent",
    given=[c > 0, delta > 0, C >= delta],
    claim=lambda: iff(_GAUSSIAN, eq(abs(x), gaussian_root())),
    note="So checking the algebra says nothing about whether the constant in (16) is right.",
)
def any_constant(p: Proof) -> list[Fact]:
    in_logs = eq(log(C) - c * x**2, log(delta))
    left = _GAUSSIAN.args[0]
    taken = p.have(eq(log(left), in_logs.args[0]) & (left > 0))
    same = p.have(iff(_GAUSSIAN, in_logs), taken, log_order(x=left, y=delta))
    p.keep(ordered := p.have(log(C) >= log(delta)))
    return [same, p.have(iff(in_logs, eq(abs(x), gaussian_root())), ordered)]


@cache
def roots_of_17() -> list[Term]:
    """Both solutions of (17) = δ. SymPy solves for κ′, since it gets nowhere with κ itself."""
    equation = eq(COUNT * exp(-(PRINTED_EXPONENT * x**2)), delta)
    return [root + PRINTED_SHIFT for root in derive.roots(equation, x, whole=[COUNT])]


def solved_kappa() -> Term:
    return roots_of_17()[0]


def _solving_17(p: Proof) -> list[Fact]:
    general = any_constant(C=COUNT, c=PRINTED_EXPONENT, x=KAPPA_PRIME)
    p.keep(enough := p.have(log(COUNT) >= log(delta), log_order(x=COUNT, y=delta)))
    abstract = substitute(gaussian_root(), {c: PRINTED_EXPONENT})
    tidy = replace(solved_kappa().args[0], COUNT, C)
    same = p.apart(*RATE, log(C) >= log(delta)).have(eq(abstract, tidy) & (tidy >= 0))
    return [p.use(general), at(same, C=COUNT), enough]


@theorem(
    "paper.kappa",
    "κ, solved from (17) = δ on the branch κ′ > 0",
    given=[*DOMAIN, cutoff >= 1, COUNT > delta],
    claim=lambda: iff(eq(RIGHT_SIDE, delta) & (KAPPA_PRIME > 0), eq(kappa, solved_kappa())),
    note="The root is right. The inequality (17) that it comes from is another matter.",
)
def solved(p: Proof) -> list[Fact]:
    tidy = replace(solved_kappa().args[0], COUNT, C)
    positive = p.apart(*RATE, log(C) > log(delta)).have(tidy > 0)
    return [*_solving_17(p), at(positive, C=COUNT), log_order(x=COUNT, y=delta)]


@theorem(
    "paper.real_root",
    "A real root exists exactly when the count is at least δ",
    given=[*DOMAIN, cutoff >= 1],
    claim=iff(exists(kappa, eq(RIGHT_SIDE, delta)), COUNT >= delta),
)
def real_root(p: Proof) -> list[Fact]:
    some_root = exists(kappa, eq(RIGHT_SIDE, delta))
    q = p.supposing(COUNT >= delta)
    at_root = q.supposing(eq(kappa, solved_kappa())).have(eq(RIGHT_SIDE, delta), *_solving_17(q))
    enough = q.have(some_root, at(at_root, kappa=solved_kappa()), by=choosing(solved_kappa()))
    q = p.supposing(some_root)
    q.take(some_root, kappa)
    shrinks = p.apart(C > 0, c > 0).have(C * exp(-(c * x**2)) <= C)
    signs = q.have((COUNT > 0) & (PRINTED_EXPONENT > 0))
    needed = q.have(COUNT >= delta, at(shrinks, C=COUNT, c=PRINTED_EXPONENT, x=KAPPA_PRIME), signs)
    return [enough, q.conclude(needed)]


@refutation(
    "paper.positive_root",
    "κ > 0 alone would choose the branch",
    given=[*DOMAIN, cutoff >= h],
    claim=lambda: roots_of_17()[1] <= 0,
    note="The paper names no branch. This is why ours is chosen by κ′.",
)
def positive_root(p: Proof) -> Witness:
    values = {h: 3, cutoff: 3, alpha: Fraction(1, 10), delta: Fraction(1, 20)}
    return Witness(
        values, shows=dict(zip(["the root", "the other root"], roots_of_17(), strict=True))
    )


COUNT_AT_H = substitute(COUNT, {cutoff: h})


@theorem(
    "paper.factorial_step",
    "The unstated factorial step at l = h",
    given=[h >= 1],
    claim=log(COUNT_AT_H) < h * log(2 * E),
    note="l = h lies outside the paper's own range l > h for the count.",
)
def factorial_step(p: Proof) -> Fact:
    claim = function(h, log(Fraction(3, 2)) + h * log(h) < h + log(factorial(h)))
    step = p.supposing(claim(h)).have(claim(h + 1), log_concave(x=h, y=h + 1))
    return p.have(
        factorial_step.statement.claim, p.induction(claim(h), h, 1, p.have(claim(1)), step)
    )


def kappa_at_h() -> Term:
    return substitute(solved_kappa(), {cutoff: h})


@theorem(
    "paper.count_exceeds_one",
    "For l ≥ h the count exceeds 1, so the root is real",
    given=[h >= 1, cutoff >= h],
    claim=COUNT > 1,
)
def count_exceeds_one(p: Proof) -> Fact:
    claim = function(h, log(factorial(h)) <= h * log(h))
    step = p.apart(h >= 1, claim(h)).have(claim(h + 1), log_order(x=h, y=h + 1))
    crude = p.induction(claim(h), h, 1, p.apart().have(claim(1)), step)
    positive = p.have(log(COUNT) > 0, crude, log_order(x=h, y=cutoff))
    return p.have(COUNT > 1, positive, log_sign(x=COUNT), p.have(COUNT > 0))


@theorem(
    "paper.eq7_algebra",
    "With the factorial step, κ at l = h gives the width in (7)",
    given=DOMAIN,
    claim=lambda: kappa_at_h() < WIDTH_7,
)
def width_7(p: Proof) -> Fact:
    low, high, level = variable("low"), variable("high"), variable("level")
    named = replace(kappa_at_h() < WIDTH_7, log(COUNT_AT_H), low)
    named = replace(replace(replace(named, h * log(2 * E), high), log(delta), level), AT_H, x)
    general = p.apart(*RATE, level < 0, low > 0, low < high).have(named)
    signs = [count_exceeds_one(l=h), log_sign(x=COUNT_AT_H), log_sign(x=delta), factorial_step()]
    p.keep(p.have((log(COUNT_AT_H) > 0) & (log(delta) < 0), *signs), signs[0])
    instance = at(general, low=log(COUNT_AT_H), high=h * log(2 * E), level=log(delta), x=AT_H)
    return p.have(width_7.statement.claim, instance, *signs)


@cache
def quadratic_root() -> Term:
    """The largest risk that (18) allows at κ² = B."""
    return derive.roots(eq((risk - r_emp) ** 2, B * risk), risk)[0]


@theorem(
    "paper.inversion",
    "The relative deviation of (18), solved for the risk",
    given=[B > 0, r_emp >= 0, risk >= 0],
    claim=lambda: iff(risk - r_emp <= sqrt(B * risk), risk <= quadratic_root()),
)
def inversion(p: Proof) -> list[Fact]:
    return []


@cache
def kappa_squared_for_18() -> Term:
    """Solved from the count of (7) times (18) = δ."""
    capacity = h * log(2 * E)
    equation = eq(capacity - PRINTED_RELATIVE_EXPONENT * B, log(delta))
    (root,) = derive.roots(equation, B, whole=[capacity])
    return root


def inverted_18() -> Term:
    return substitute(quadratic_root(), {B: kappa_squared_for_18()})


@refutation(
    "paper.eq8_algebra",
    "(8) as printed is that solution",
    given=[*DOMAIN, r_emp >= 0],
    claim=lambda: eq(inverted_18(), CORE_8),
    note="Our copy is a transcription, so the missing α may not be the author's.",
)
def printed_8(p: Proof) -> Witness:
    values = {h: 10, alpha: Fraction(1, 1000), delta: Fraction(1, 20), r_emp: Fraction(1, 10)}
    return Witness(values, shows={"the solution": inverted_18(), "the printed value": CORE_8})


@theorem(
    "paper.eq8_restored",
    "It is, with an α restored under the root",
    given=[*DOMAIN, r_emp >= 0],
    claim=lambda: eq(inverted_18(), RESTORED_CORE_8),
)
def restored_8(p: Proof) -> Fact:
    named = replace(restored_8.statement.claim, CAPACITY, C)
    general = p.apart(*RATE, C > 0, r_emp >= 0).have(named)
    p.keep(positive := p.have(CAPACITY > 0))
    return p.have(restored_8.statement.claim, at(general, C=CAPACITY), positive)
