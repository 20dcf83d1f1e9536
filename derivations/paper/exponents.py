"""Equations (16) and (18): the best exponents by Chernoff's method."""

from vcforget.derivations.general import V, s
from vcforget.derivations.paper.derived import ABSOLUTE, RELATIVE, Chernoff, p_
from vcforget.derivations.paper.printed import EXPONENT, RELATIVE_EXPONENT
from vcforget.derivations.setting import RATE, kappa, theorem
from vcforget.proofs import Term, derive, eq, substitute


def _is_least(chernoff: Chernoff) -> Term:
    reached = eq(substitute(chernoff.exponent, {s: chernoff.best}), chernoff.least)
    return reached & (chernoff.least <= chernoff.exponent)


optimum = theorem(
    "chernoff.optimum",
    title="Chernoff's optimum, for squared weights that sum to V",
    given=[V > 0],
    claim=lambda: _is_least(ABSOLUTE),
)
relative_optimum = theorem(
    "chernoff.relative_optimum",
    title="The same for a risk p",
    given=[V > 0, p_ > 0],
    claim=lambda: _is_least(RELATIVE),
)


def _as_a_multiple(constant: Term, chernoff: Chernoff) -> Term:
    stated, derived = -(constant * kappa**2), chernoff.with_forgetting
    return eq(stated, derive.simplified(stated / derived) * derived)


exponent = theorem(
    "paper.exponent",
    title="The exponent of (16) against the derived one",
    given=RATE,
    claim=lambda: _as_a_multiple(EXPONENT, ABSOLUTE),
)
relative_exponent = theorem(
    "paper.relative_exponent",
    title="The exponent of (18) against the derived one",
    given=RATE,
    claim=lambda: _as_a_multiple(RELATIVE_EXPONENT, RELATIVE),
)
