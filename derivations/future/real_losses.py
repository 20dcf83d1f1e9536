"""Theorems A, B and C for losses between 0 and 1, by the proofs that serve for the 0/1 loss."""

from typing import Any

from vcforget.derivations.future import statements, thresholds
from vcforget.derivations.future.definitions import real
from vcforget.derivations.future.statements import for_real_losses
from vcforget.derivations.general import ROWS, A, J, on_array, y
from vcforget.derivations.repaired import forgetting, ghosts, tails, theorem_a, theorem_b, theorem_c
from vcforget.derivations.repaired import statements as repairs
from vcforget.derivations.setting import omega, w
from vcforget.proofs import Lemma, Proof, Step, function

_versions: dict[Step, Step] = {}


def for_loss(original: Any, /) -> Any:
    return _versions[original] if isinstance(original, Step) else real(original)


def _version(step: Step, stated: Step | str, **changes: Any) -> Step:
    """The step for real losses, by the step's own proof."""

    def proof(p: Proof) -> Any:
        p.use(thresholds.risk_in_unit)
        return argument(p, for_loss) if argument else None

    argument: Any = step.argument
    own = for_real_losses(step, stated, **changes) if isinstance(stated, str) else stated
    _versions[step] = own.proof(proof)
    return own


weighted_sum = _version(tails.weighted_sum, "real.weighted_sum")
cutoff = _version(tails.cutoff, "real.cutoff")
scaled_cutoff = _version(tails.scaled_cutoff, "real.scaled_cutoff")
hoeffding = _version(tails.hoeffding, "real.hoeffding")

row = _version(ghosts.row, "real.row")
linear = _version(ghosts.linear, "real.linear")
by_own_majorant = _version(ghosts.by_majorant, "real.own_majorant")


@for_real_losses(
    ghosts.by_majorant,
    "real.majorant",
    title="A majorant for the 0/1 loss will do, since its mean is one for the real loss",
    given=[*ROWS, real(ghosts.LARGE), ghosts.MAJORISED, *ghosts.SMALL_MAJORANT],
)
def by_majorant(p: Proof) -> list[Lemma]:
    form = on_array(*ghosts.FORM)
    averaged = thresholds.linear_form.at(b=ghosts.FORM[0], c=ghosts.FORM[1])
    below = (
        p.supposing(ghosts.event(omega, w))
        .calc(y + real(form))
        .eq(y + thresholds.over_thresholds(form), by=averaged)
        .le(thresholds.AVERAGED, by=ghosts.MAJORISED)
    )
    values = {ghosts.psi: function(w, A, J, thresholds.AVERAGED)}
    return [by_own_majorant.at(values), below, thresholds.every_array]


# From here on, hypotheses on arrays stay those of the 0/1 loss, whose lemmas serve as they are.
_versions[ghosts.by_majorant] = by_majorant
symmetrization = _version(
    repairs.symmetrization, "real.symmetrization", given=repairs.symmetrization.statement.given
)

finite_sum = _version(theorem_a.finite_sum, "real.finite_sum")
class_cutoff = _version(theorem_a.class_cutoff, "real.class_cutoff")
uniform_tail = _version(theorem_a.uniform_tail, "real.uniform_tail")
any_weights_a = _version(repairs.theorem_a, "real.theorem_a")

relative_sum = _version(theorem_b.relative_sum, "real.relative_sum")
averages = _version(theorem_b.averages, "real.averages")
quadratic = _version(theorem_b.quadratic, "real.quadratic")
any_weights_b = _version(repairs.theorem_b, "real.theorem_b")
squares_by_largest = _version(theorem_b.squares_by_largest, "real.squares_by_largest")
same_risk = _version(forgetting.same_risk, "real.same_risk")

chained_sum = _version(theorem_c.chained_sum, "real.chained_sum")
any_weights_c = _version(repairs.theorem_c, "real.theorem_c")

version_a = _version(repairs.exponential_a, statements.theorem_a)
version_b = _version(repairs.exponential_b, statements.theorem_b)
version_b_identical = _version(repairs.exponential_b_identical, statements.theorem_b_identical)
version_c = _version(repairs.exponential_c, statements.theorem_c)
