"""Theorems A, B and C for losses between 0 and 1, by the proofs that serve for the 0/1 loss."""

from vcforget.derivations.future.thresholds import REAL_VALUED
from vcforget.derivations.repaired import forgetting, ghosts, tails, theorem_a, theorem_b, theorem_c

_version = REAL_VALUED.version

weighted_sum = _version(tails.weighted_sum, "real.weighted_sum")
cutoff = _version(tails.cutoff, "real.cutoff")
scaled_cutoff = _version(tails.scaled_cutoff, "real.scaled_cutoff")
hoeffding = _version(tails.hoeffding, "real.hoeffding")

row = _version(ghosts.row, "real.row")
linear = _version(ghosts.linear, "real.linear")
# Its hypothesis stays one about the 0/1 loss, so the lemmas on fixed arrays serve as they are.
symmetrization = _version(
    ghosts.symmetrization, "real.symmetrization", given=ghosts.symmetrization.hypotheses
)

finite_sum = _version(theorem_a.finite_sum, "real.finite_sum")
class_cutoff = _version(theorem_a.class_cutoff, "real.class_cutoff")
uniform_tail = _version(theorem_a.uniform_tail, "real.uniform_tail")
any_weights_a = _version(theorem_a.theorem_a, "real.theorem_a")

relative_sum = _version(theorem_b.relative_sum, "real.relative_sum")
averages = _version(theorem_b.averages, "real.averages")
quadratic = _version(theorem_b.quadratic, "real.quadratic")
any_weights_b = _version(theorem_b.theorem_b, "real.theorem_b")
squares_by_largest = _version(forgetting.squares_by_largest, "real.squares_by_largest")
same_risk = _version(forgetting.same_risk, "real.same_risk")
theorem2_identical = _version(forgetting.theorem2_identical, "real.theorem_b_identical")

chained_sum = _version(theorem_c.chained_sum, "real.chained_sum")
any_weights_c = _version(theorem_c.theorem_c, "real.theorem_c")

theorem1 = _version(
    forgetting.theorem1,
    "future.theorem_a",
    title="Theorem A for losses between 0 and 1",
    note="A star marks such a loss. It is the chance that it exceeds a uniform threshold, which "
    "lift(z) attaches to the sample z. The VC dimension of those events is the pseudo-dimension "
    "of the losses.",
)
_AS_ABOVE = "A star marks such a loss, and h bounds the pseudo-dimension of the losses."
theorem2 = _version(
    forgetting.theorem2,
    "future.theorem_b",
    title="Theorem B for losses between 0 and 1",
    note=f"{_AS_ABOVE} Fix n and m before seeing the data.",
)
log_free = _version(
    forgetting.log_free,
    "future.theorem_c",
    title="Theorem C for losses between 0 and 1",
    note=_AS_ABOVE,
)
