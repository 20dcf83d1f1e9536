"""Theorems A to D for losses between 0 and 1, at the paper's weights."""

from vcforget.derivations.future import statements as stated
from vcforget.derivations.future.definitions import THRESHOLDS
from vcforget.derivations.repaired import forgetting, theorem_b
from vcforget.derivations.repaired.any_loss import special_case
from vcforget.derivations.repaired.forgetting import a_at_rate, at_rate, b_at_rate

squares = special_case(theorem_b.any_squares, "real.squares_by_largest", THRESHOLDS)
same_risk = special_case(forgetting.any_risk, "real.same_risk", THRESHOLDS)

version_a = stated.theorem_a.proof(lambda p: a_at_rate(p, stated.any_weights_a))
version_b = stated.theorem_b.proof(lambda p: b_at_rate(p, stated.any_weights_b, squares))
version_b_identical = stated.theorem_b_identical.proof(
    lambda p: b_at_rate(p, stated.any_weights_b, same_risk, is_identical=True)
)
version_c = stated.theorem_c.proof(lambda p: at_rate(p, stated.any_weights_c))
version_d = stated.theorem_d.proof(lambda p: at_rate(p, stated.any_weights_d))
width_d = stated.width_d.proof(lambda p: at_rate(p, stated.any_width))
