"""The ids under which some theorems were released. Each has the statement and proof of its twin."""

from vcforget.derivations.future import real_losses
from vcforget.derivations.repaired import finite_history, forgetting
from vcforget.proofs import Step, theorem


def _also(name: str, step: Step) -> Step:
    twin = theorem(
        name,
        title=step.title,
        given=lambda: step.statement.given,
        claim=lambda: step.statement.claim,
        note=f"{step.note} This is another id for {step.id}.".strip(),
        example=step.example,
    )
    return twin.proof(step.argument) if step.argument else twin


theorem1 = _also("repaired.theorem1", forgetting.version_a)
theorem2 = _also("repaired.theorem2", forgetting.version_b)
theorem2_identical = _also("repaired.theorem2_identical", forgetting.version_b_identical)
log_free = _also("repaired.log_free", forgetting.version_c)
finite_theorem1 = _also("finite.theorem1", finite_history.version_a)
finite_theorem2 = _also("finite.theorem2", finite_history.version_b)
finite_log_free = _also("finite.log_free", finite_history.version_c)
real_identical = _also("real.theorem_b_identical", real_losses.version_b_identical)
