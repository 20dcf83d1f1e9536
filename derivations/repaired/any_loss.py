"""The theorems are proved once, for a loss f between 0 and 1. The 0/1 loss is a special case.

Such a loss is the chance of a mistake when the sample z is given a random threshold z', which is
drawn from lift(z). For the 0/1 loss itself, the threshold changes nothing.
"""

from typing import Any

from vcforget import proofs
from vcforget.proofs import Draw, Lemma, Proof, Step, Term, bounded, define, eq, exists, forall

from .. import general
from ..general import MISTAKES, attach, f, lift, threshold
from ..setting import loss
from ..symbols import w, z
from . import widths
from .definitions import Values, theorem


def for_f(t: Term) -> Term:
    """`t` with f wherever it has the 0/1 loss."""
    return proofs.replace(t, loss, f)


def is_mean(mean: Term, of: Term) -> Term:
    """That one loss is the mean of another over the thresholds."""
    return forall(w, z, eq(mean(w, z), Draw(threshold, lift(z)).E(of(w, attach(z, threshold)))))


BOUNDED, IN_UNIT = bounded(f(w, z), w, z), forall(w, z, (0 <= f(w, z)) & (f(w, z) <= 1))
UNIT_LOSS = (BOUNDED, IN_UNIT)
FROM_MISTAKES = is_mean(f, loss)
ANY_LOSS = (*UNIT_LOSS, FROM_MISTAKES)

risk_at = define("R_{}({})", for_f(general.risk_at), "the risk i steps ago", latex="R_{{}}({})")
R_bar = define("R̄", for_f(general.weighted_risk), "the weighted past risk", latex=r"\bar R")(w)
R_emp = define("R_emp", for_f(general.empirical_risk), "the weighted risk")(w)
DEVIATION, SHORTFALL = for_f(general.DEVIATION), for_f(general.SHORTFALL)
SOME_LARGE_SUM = for_f(widths.SOME_LARGE_SUM)


def some_exceeds(width: Term) -> Term:
    return exists(w, DEVIATION > width)


def special_case(step: Step, name: str, values: Values = MISTAKES, **changes: Any) -> Step:
    """The step for one kind of loss: by default, for the 0/1 loss."""

    def proof(p: Proof) -> Lemma:
        met = [each.where(values) for each in ANY_LOSS if each in step.statement.given]
        p.have(proofs.all_of(*met))
        return p.use(step.at(values))

    details: dict[str, Any] = {
        "given": lambda: [p.where(values) for p in step.statement.given if p not in ANY_LOSS],
        "claim": lambda: step.statement.claim.where(values),
        "title": step.title,
        "note": step.note,
        "example": step.example,
    }
    return theorem(name, **details | changes).proof(proof)
