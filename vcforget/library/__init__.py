"""General mathematics, proved from the kernel's axioms with no citation. See docs/library.md.

Each name is a step, to give as a reason. One about a sample holds for any sort of sample.
"""

from types import ModuleType

from vcforget.library import (
    concentration,
    differences,
    estimates,
    fourth_moment,
    functions,
    generating,
    geometric,
    independence,
    martingales,
    maxima,
    probability,
    sauer,
    series,
    stand_ins,
    sums,
)
from vcforget.library.concentration import (
    bernstein,
    hoeffding,
    hoeffding_radius,
    hoeffding_weighted,
)
from vcforget.library.differences import mcdiarmid
from vcforget.library.estimates import (
    power_series,
    series_compared,
    sum_compared,
    telescoping,
    telescoping_series,
)
from vcforget.library.functions import (
    bernoulli,
    convexity,
    exp_excess,
    exp_parabola,
    exp_quadratic,
    powers_ordered,
    powers_vanish,
    two_points,
)
from vcforget.library.generating import (
    bernstein_lemma,
    hoeffding_lemma,
    hoeffding_oscillation,
    hoeffding_relative,
)
from vcforget.library.independence import exp_sum, factors, redraw
from vcforget.library.martingales import ville
from vcforget.library.maxima import massart, maximal
from vcforget.library.probability import (
    chebyshev,
    chernoff,
    chernoff_tails,
    markov,
    union,
    union_range,
    union_series,
)
from vcforget.library.series import (
    finite_series,
    partial_sum,
    single_term,
    vanishing,
    vanishing_exponent,
)
from vcforget.library.sums import (
    abel,
    cauchy_schwarz,
    geometric_sum,
    jensen,
    pascal_induction,
    product_constant,
    product_exponential,
    product_positive,
    sum_reverse,
    sum_shift,
    sum_split,
    sum_swap,
    sum_triangle,
    whole_sum,
)
from vcforget.proofs import Step

__all__ = [
    "TOPICS", "abel", "bernoulli", "bernstein", "bernstein_lemma", "cauchy_schwarz", "chebyshev",
    "chernoff", "chernoff_tails", "convexity", "exp_excess", "exp_parabola", "exp_quadratic",
    "exp_sum", "factors", "finite_series", "geometric_sum", "hoeffding", "hoeffding_lemma",
    "hoeffding_oscillation", "hoeffding_radius", "hoeffding_relative", "hoeffding_weighted",
    "jensen", "markov", "massart", "maximal", "mcdiarmid", "partial_sum", "pascal_induction",
    "power_series", "powers_ordered", "powers_vanish", "product_constant", "product_exponential",
    "product_positive", "redraw", "series_compared", "single_term", "sum_compared", "sum_reverse",
    "sum_shift", "sum_split", "sum_swap", "sum_triangle", "telescoping", "telescoping_series",
    "two_points", "union", "union_range", "union_series", "vanishing", "vanishing_exponent",
    "ville", "whole_sum",
]  # fmt: skip


def _steps(*modules: ModuleType) -> tuple[Step, ...]:
    """Those that the modules declare, and do not just import."""
    found = (s for module in modules for s in vars(module).values() if isinstance(s, Step))
    names = [module.__name__ for module in modules]
    return tuple(dict.fromkeys(s for s in found if f"{__name__}.{s.file.stem}" in names))


TOPICS = {
    "Sums": _steps(sums),
    "Series": _steps(series),
    "Estimates of sums": _steps(estimates),
    "Real functions": _steps(functions),
    "Probability": _steps(probability, independence),
    "Concentration": _steps(generating, concentration, differences, maxima),
    "Martingales": _steps(martingales),
    "Counting and moments": _steps(sauer, stand_ins, geometric, fourth_moment),
}
