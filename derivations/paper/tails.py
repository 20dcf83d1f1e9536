"""Equations (16) to (18): the best exponents by Chernoff's method, and the printed ones judged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from vcforget import proofs
from vcforget.proofs import Lemma, Proof, Term, Witness, derive, eq, exp, number, replace, sqrt, sup

from ..general import V, s, x
from ..setting import HALF, RATE, SOME_DEVIATES, Pr, X, risk, theorem
from ..symbols import alpha, alpha_0, cutoff, h, kappa, omega_1, omega_2, w, w_0
from . import normal, printed, statements, witnesses
from .derived import ABSOLUTE, RELATIVE, Chernoff, in_deviations, p_
from .normal import at_least_normal, within_supremum
from .printed import EXPONENT, RELATIVE_EXPONENT


def _is_least(chernoff: Chernoff) -> Term:
    reached = eq(chernoff.exponent.where({s: chernoff.best}), chernoff.least)
    return reached & (chernoff.least <= chernoff.exponent)


optimum = theorem(
    "chernoff.optimum",
    lambda: _is_least(ABSOLUTE),
    given=[V > 0],
    title="Chernoff's optimum, for squared weights that sum to V",
)
relative_optimum = theorem(
    "chernoff.relative_optimum",
    lambda: _is_least(RELATIVE),
    given=[V > 0, p_ > 0],
    title="The same for a risk p",
)


def _as_a_multiple(constant: Term, chernoff: Chernoff) -> Term:
    stated, derived = -(constant * kappa**2), chernoff.with_forgetting
    return eq(stated, derive.simplified(stated / derived) * derived)


exponent = theorem(
    "paper.exponent",
    lambda: _as_a_multiple(EXPONENT, ABSOLUTE),
    given=RATE,
    title="The exponent of (16) against the derived one",
)
relative_exponent = theorem(
    "paper.relative_exponent",
    lambda: _as_a_multiple(RELATIVE_EXPONENT, RELATIVE),
    given=RATE,
    title="The exponent of (18) against the derived one",
)


@statements.eq16.proof
def eq16(p: Proof) -> Witness:
    shows = {"the probability": Pr(printed.DEVIATES), "the printed bound": printed.RIGHT_OF_16}
    return witnesses.OPPOSITES.at({alpha: HALF, kappa: "2/5", w: 0}, shows=shows)


@statements.eq18.proof
def eq18(p: Proof) -> Witness:
    chance = Pr(printed.DEVIATES_RELATIVELY)
    shows = {"the probability": chance, "the printed bound": printed.RIGHT_OF_18}
    return witnesses.RARE_MISTAKES.at({alpha: HALF, kappa: "5/4", w: 0}, shows=shows)


@dataclass(frozen=True)
class Failure:
    """For α up to α₀, being x deviations low implies an event, and is likelier than its bound."""

    event: Term
    bound: Term
    exponent: Term  # of the bound
    point: Callable[[], dict[Term, Term]]  # the κ, and what else, at which the bound fails
    normal: dict[Term, Term]  # α₀, the risk p, and x
    scale: Term | int = 1  # by which the event divides the deviation

    def step(self, name: str, title: str, example: Witness) -> proofs.Step:
        return theorem(
            name,
            lambda: (Pr(self.event) > self.bound).where(self.point()),
            given=[alpha > 0, alpha <= self.normal[alpha_0], eq(risk(w_0), self.normal[p_])],
            example=example.at({alpha: self.normal[alpha_0], w_0: 0}),
            title=title,
        ).proof(self._argued)

    def _argued(self, p: Proof) -> None:
        there = partial(proofs.substitute, values=self.point())
        far = (x * normal.deviation()).where(self.normal) / self.scale > there(kappa)
        at_least_normal(
            p, there(self.event), {**self.normal, w: w_0}, by=[far, within_supremum.at(w=w_0)]
        )
        exponent = there(self.exponent)
        constant = derive.simplified(exponent)
        bound = p.calc(there(self.bound)).eq(replace(there(self.bound), exponent, constant))
        bound.lt(normal.LOW.where(self.normal))


eq16_family = Failure(
    printed.DEVIATES,
    printed.RIGHT_OF_16,
    -(printed.EXPONENT * kappa**2),
    lambda: {w: w_0, kappa: in_deviations(kappa, 1)},
    {alpha_0: number("1e-5"), p_: HALF, x: number("2.001")},
).step("paper.eq16_family", "(16) fails at every small α too", witnesses.OPPOSITES)

eq18_family = Failure(
    printed.DEVIATES_RELATIVELY,
    printed.RIGHT_OF_18,
    -(printed.RELATIVE_EXPONENT * kappa**2),
    lambda: {w: w_0, kappa: in_deviations(kappa, number("5/2"))},
    {alpha_0: number("1e-6"), p_: number("0.1"), x: number("2.636")},
    scale=sqrt(risk(w_0)),
).step(
    "paper.eq18_family",
    "(18) fails at every small α too, by its lower tail alone",
    witnesses.RARE_MISTAKES,
)

_TINY, _SIZES = number("1e-8"), {h: number(1), cutoff: number(2)}
_AGAINST_17 = Failure(
    SOME_DEVIATES,
    printed.RIGHT_OF_17,
    -(printed.EXPONENT * printed.KAPPA_PRIME**2),
    lambda: {**_SIZES, kappa: in_deviations(kappa, number("3/2")) + printed.SHIFT.where(_SIZES)},
    {alpha_0: _TINY, p_: HALF, x: number("3.002")},
)
eq17_family = _AGAINST_17.step(
    "paper.eq17_family", "(17) fails at every small α", witnesses.OPPOSITES
)


@statements.eq17.proof
def eq17(p: Proof) -> Witness:
    values = {v: value.where({alpha: _TINY}) for v, value in _AGAINST_17.point().items()}
    least = normal.LOW.where(_AGAINST_17.normal)
    shows = {"a lower bound on X": least, "the printed bound": printed.RIGHT_OF_17}
    point = {**values, alpha: _TINY, w_0: 0}
    return witnesses.OPPOSITES.at(point, by=eq17_family.at(alpha=_TINY), shows=shows)


@statements.eq17_follows.proof
def eq17_follows(p: Proof) -> Lemma:
    union = p.obtain(omega_1, omega_2, by=statements.eq14)
    largest, each = sup(w, printed.TERM_OF_14), exp(-(printed.EXPONENT * printed.KAPPA_PRIME**2))
    return (
        p.calc(X)
        .lt(printed.SIZE_OF_W * largest, by=union)
        .le(printed.COUNT * largest, by=statements.eq15)
        .le(printed.COUNT * each, by=eq16)
    )
