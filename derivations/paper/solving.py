"""From (17) to κ and (7), and from (18) to (8). All of this is algebra."""

from functools import cache

from vcforget import proofs
from vcforget.proofs import Lemma, Proof, Witness, eq, exists, exp, iff, log, replace, rules, sqrt

from ..general import x
from ..setting import RATE, theorem
from ..symbols import alpha, cutoff, delta, h, kappa, r_emp
from . import derived, printed, statements
from .derived import B, C, c, inverted_18, risk_value, shifted_roots_of_17, solved_kappa
from .printed import COUNT
from .statements import DOMAIN

_GAUSSIAN = C * exp(-(c * x**2))
_SOLVES_17 = eq(printed.RIGHT_OF_17, delta)


@cache
def gaussian_root() -> proofs.Term:
    return proofs.derive.roots(eq(_GAUSSIAN, delta), x)[0]


any_constant = theorem(
    "paper.any_constant",
    lambda: iff(eq(_GAUSSIAN, delta), eq(abs(x), gaussian_root())),
    given=[c > 0, delta > 0, C >= delta],
    title="The equation can be solved for any count C and any constant c in the exponent",
    note="So checking the algebra says nothing about whether the constant in (16) is right.",
)


def _solving_17(p: Proof) -> Lemma:
    """(17) = δ exactly where κ′ is the root that SymPy found, or its negative."""
    root = shifted_roots_of_17()[0]
    tidy, abstract = replace(root, COUNT, C), gaussian_root().where({c: printed.EXPONENT})
    same = p.lemma(eq(abstract, tidy) & (tidy >= 0), given=[*RATE, log(C) >= log(delta)])
    p.use(same.at(C=COUNT), by=p.have(log(COUNT) - log(delta) >= 0, by=rules.log_order))
    solved = any_constant.at(C=COUNT, c=printed.EXPONENT, x=printed.KAPPA_PRIME)
    return p.have(iff(_SOLVES_17, eq(abs(printed.KAPPA_PRIME), root)), by=p.use(solved))


@statements.solved.proof
def solved(p: Proof) -> list[Lemma]:
    tidy = replace(shifted_roots_of_17()[0], COUNT, C)
    positive = p.lemma(tidy > 0, given=[*RATE, log(C) > log(delta)])
    return [_solving_17(p), p.use(positive.at(C=COUNT), by=rules.log_order)]


@theorem(
    "paper.real_root", iff(exists(kappa, _SOLVES_17), COUNT >= delta), given=[*DOMAIN, cutoff >= 1]
)
def real_root(p: Proof) -> list[Lemma]:
    """A real root exists exactly when the count is at least δ"""
    q, some_root = p.supposing(COUNT >= delta), exists(kappa, _SOLVES_17)
    at_root = _solving_17(q)
    enough = q.have(some_root, by=at_root, choosing={kappa: solved_kappa()})
    shrinks = p.lemma(_GAUSSIAN <= C, given=[C > 0, c > 0])
    needed = p.have(printed.RIGHT_OF_17 <= COUNT, by=shrinks)
    return [enough, p.have(proofs.implies(some_root, COUNT >= delta), by=needed)]


@proofs.refutation(
    "paper.positive_root",
    lambda: shifted_roots_of_17()[1] + printed.SHIFT <= 0,
    given=[*DOMAIN, cutoff >= h],
    note="The paper names no branch. This is why ours is chosen by κ′.",
)
def positive_root(p: Proof) -> Witness:
    """κ > 0 alone would choose the branch"""
    shows = {"the root": solved_kappa(), "the other root": shifted_roots_of_17()[1] + printed.SHIFT}
    return Witness({h: 3, cutoff: 3, alpha: "1/10", delta: "1/20"}, shows=shows)


COUNT_AT_H = COUNT.where({cutoff: h})


@theorem(
    "paper.factorial_step",
    log(COUNT_AT_H) < h * log(2 * proofs.EULER),
    given=[h >= 1],
    note="l = h lies outside the paper's own range l > h for the count.",
)
def factorial_step(p: Proof) -> Lemma:
    """The unstated factorial step at l = h"""
    in_logs = log(proofs.number("3/2")) + h * log(h) < h + log(proofs.factorial(h))
    return p.induction(in_logs, on=h, start=1, step=rules.log_concave.at(x=h, y=h + 1))


@theorem("paper.count_exceeds_one", COUNT > 1, given=[h >= 1, cutoff >= h])
def count_exceeds_one(p: Proof) -> Lemma:
    """For l ≥ h the count exceeds 1, so the root is real"""
    rising = rules.log_order
    crude = p.induction(log(proofs.factorial(h)) <= h * log(h), on=h, start=1, step=rising)
    return p.have(log(COUNT) > 0, by=[crude, rules.log_order.at(x=h, y=cutoff)])


@statements.eq7_algebra.proof
def width_7(p: Proof) -> Lemma:
    low, high, level = proofs.variables("low high level")
    named = p.goal
    parts = {
        low: log(COUNT_AT_H),
        high: h * log(2 * proofs.EULER),
        level: log(delta),
        x: printed.SHIFT_AT_H,
    }
    for name, part in parts.items():
        named = replace(named, part, name)
    general = p.lemma(named, given=[*RATE, level < 0, low > 0, low < high])
    p.have(log(COUNT_AT_H) > 0, by=p.use(count_exceeds_one.at(l=h)))
    return p.use(general.at(parts), by=p.use(factorial_step))


inversion = theorem(
    "paper.inversion",
    lambda: iff(risk_value - r_emp <= sqrt(B * risk_value), risk_value <= derived.quadratic_root()),
    given=[B > 0, r_emp >= 0, risk_value >= 0],
    title="The relative deviation of (18), solved for the risk",
)


@statements.eq8_algebra.proof
def printed_8(p: Proof) -> Witness:
    shows = {"the solution": inverted_18(), "the printed value": printed.CORE_8}
    return Witness({h: 10, alpha: "1/1000", delta: "1/20", r_emp: "1/10"}, shows=shows)


@theorem(
    "paper.eq8_restored",
    lambda: eq(inverted_18(), printed.RESTORED_CORE_8),
    given=[*DOMAIN, r_emp >= 0],
)
def restored_8(p: Proof) -> Lemma:
    """It is, with an α restored under the root"""
    return p.lemma(replace(p.goal, printed.CAPACITY, C), given=[*RATE, C > 0, r_emp >= 0])
