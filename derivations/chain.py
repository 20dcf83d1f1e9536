"""Every step in reading order: first the paper's chain by equation, then the repaired one."""

import difflib
from dataclasses import dataclass
from types import ModuleType

from vcforget import library
from vcforget.proofs import InputError, Step

from . import cited, exports, rates, stable
from .future import code_length, gaussian_mean, real_losses
from .future import statements as future
from .online import intervals, theorem_h, theorem_m
from .optimal import theorem_n
from .paper import (
    counting,
    excess_risk,
    normal,
    solving,
    symmetrization,
    theorems,
    variance,
    weights,
)
from .paper import tails as printed_tails
from .repaired import (
    any_loss,
    any_tail,
    consequences,
    drift,
    finite_history,
    first_zero,
    fixed_arrays,
    forgetting,
    ghost_counts,
    ghosts,
    growth,
    lemma_i,
    other_weights,
    tails,
    theorem_a,
    theorem_b,
    theorem_c,
    theorem_d,
    tilted_arrays,
    tilted_samples,
)
from .returned import chernoff, combining, guarantees, parts, readings
from .returned import weights as families_of_weights


@dataclass(frozen=True)
class Section:
    title: str
    steps: tuple[Step, ...]


def _section(title: str, *modules: ModuleType) -> Section:
    found = (value for module in modules for value in vars(module).values())
    return Section(title, tuple(value for value in found if isinstance(value, Step)))


PAPER = (
    _section("(4) The weights", weights),
    _section("(5), (6) Uniform convergence", excess_risk),
    _section("The central limit theorem", variance, normal),
    _section("(11) to (14) Two experiments and a cutoff", symmetrization),
    _section("(15) The count", counting),
    _section("(16) to (18) The tails", printed_tails),
    _section("Solving (17) for κ, and (18) for the risk", solving),
    _section("(7), (8) Theorems 1 and 2", theorems),
)
REPAIRED = (
    _section("Cited, not proved", cited),
    *(Section(f"The library: {title}", steps) for title, steps in library.TOPICS.items()),
    _section("The tails of one classifier", any_loss, tails),
    _section("Ghost samples", ghosts, fixed_arrays, growth),
    _section("Theorems A and B for any weights", theorem_a, theorem_b),
    _section("Theorem C for any weights", theorem_c),
    _section("Lemma I: reading a sum of g as a bound", lemma_i),
    _section("A random number of ghost samples", ghost_counts),
    _section("Theorem D for any weights", first_zero, tilted_arrays, tilted_samples, theorem_d),
    _section("With exponential forgetting", forgetting, finite_history),
    _section("Both sides, excess risk and a grid of rates", consequences),
    _section("Drift", drift),
    _section("What the returned bounds need", families_of_weights, readings, combining, chernoff),
    Section("Each theorem as it is computed", (*_section("", parts).steps, *parts.STEPS)),
    Section("The bounds that are returned", guarantees.STEPS),
    _section("Theorem N: the rate cannot be improved", theorem_n),
    _section("Theorem H: a mixture over the rates", theorem_h),
    _section("Theorem M: dependent data", theorem_m, intervals),
    _section("Other names of the rate", rates),
    _section("Other weights and other tail inequalities", other_weights, any_tail),
    Section("Real-valued losses", (*future.FOR_ANY_WEIGHTS, *_section("", real_losses).steps)),
    _section("Code lengths", code_length),
    _section("AIC and BIC", gaussian_mean),
    Section(
        "Generated formulas", (*_section("", stable).steps, *(f.step for f in exports.FORMULAS))
    ),
)
STEPS = {step.id: step for section in (*PAPER, *REPAIRED) for step in section.steps}
_RENAMED = {  # only so that the error can say what to write
    "repaired.theorem1": "exponential.theorem_a",
    "repaired.theorem2": "exponential.theorem_b",
    "repaired.theorem2_identical": "exponential.theorem_b_identical",
    "repaired.log_free": "exponential.theorem_c",
    "finite.theorem1": "finite.theorem_a",
    "finite.theorem2": "finite.theorem_b",
    "finite.log_free": "finite.theorem_c",
    "real.theorem_b_identical": "future.theorem_b_identical",
}


def step_named(name: str) -> Step:
    """One of the package's steps, to read, to judge or to use as a lemma."""
    if name not in STEPS:
        near = difflib.get_close_matches(str(name), STEPS, cutoff=0.4)
        near = [_RENAMED[name]] if name in _RENAMED else near
        hint = f"did you mean {' or '.join(near)}?" if near else "`vcforget verify` lists them"
        raise InputError(f"there is no step {name!r}; {hint}")
    return STEPS[name]


step = step_named


def named(name: str) -> list[Step]:
    """One step by its id, or all of the chain "paper" or "repaired"."""
    sections = {"paper": PAPER, "repaired": REPAIRED}.get(name)
    return (
        [step for section in sections for step in section.steps] if sections else [step_named(name)]
    )


# What holds in place of each claim that fails.
INSTEAD = {
    variance.printed_variance: variance.variance,
    symmetrization.printed_threshold: symmetrization.threshold,
    symmetrization.printed_truncation: symmetrization.truncation,
    symmetrization.eq11: ghosts.symmetrization,
    symmetrization.eq13: ghosts.symmetrization,
    symmetrization.eq14: ghosts.symmetrization,
    counting.printed_sauer: counting.repaired_sauer,
    counting.eq15: counting.size_of_w,
    printed_tails.eq16: forgetting.tail,
    printed_tails.eq17: theorem_a.uniform_tail,
    printed_tails.eq18: forgetting.relative_tail,
    solving.printed_8: solving.restored_8,
    theorems.theorem1: forgetting.version_a,
    theorems.theorem2: forgetting.version_b,
}
IN_WORDS = (
    ghosts.symmetrization,
    theorem_a.uniform_tail,
    forgetting.version_a,
    forgetting.version_b,
)

REPAIRED_THEOREMS = {
    forgetting.version_a: "Theorem A",
    forgetting.version_b: "Theorem B",
    forgetting.version_c: "Theorem C",
    forgetting.version_d: "Theorem D",
    forgetting.width_d: "its width",
    lemma_i.lemma_i1: "Lemma I1",
    lemma_i.lemma_i2: "Lemma I2",
    lemma_i.lemma_i3: "Lemma I3",
    drift.current_risk: "the drift bound",
}

# The steps whose claims the report spells out. A repair is spelled out beside what it repairs.
_NAMED = [
    step
    for section in PAPER
    for step in section.steps
    if step.id.startswith(("paper.", "repaired."))
]
IN_FULL = {
    *(step for step in _NAMED if step not in INSTEAD.values() and not step.id.endswith("_family")),
    *(variance.ratio, variance.limit, library.two_points, printed_tails.optimum),
    *REPAIRED[0].steps,
    *(step for step in STEPS.values() if step.id.startswith("future.")),
    *REPAIRED_THEOREMS,
    theorem_a.uniform_tail,
    drift.best,
}
