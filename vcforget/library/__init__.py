"""General mathematics, proved from the kernel's axioms with no citation. See docs/library.md.

Each name is a step, to give as a reason. One about a sample holds for any sort of sample.
"""

from types import ModuleType

from vcforget.library import (
    bets,
    binomials,
    concentration,
    conditioning,
    continuous_laws,
    convex_means,
    counts,
    differences,
    discrete_laws,
    estimates,
    extremes,
    few_variables,
    fourth_moment,
    functions,
    generating,
    geometric,
    increments,
    independence,
    independent_sums,
    independent_variables,
    largest_means,
    martingales,
    maxima,
    means,
    moments,
    partial_sums,
    probability,
    relative,
    sauer,
    series,
    stand_ins,
    stopping,
    sub_gaussian,
    sums,
    windows,
)
from vcforget.library.bets import azuma, azuma_bets, azuma_centred, azuma_falling, self_normalised
from vcforget.library.concentration import (
    bernstein,
    bernstein_radius,
    bernstein_weighted,
    hoeffding,
    hoeffding_radius,
    hoeffding_weighted,
)
from vcforget.library.conditioning import (
    bounded_return,
    conditional_hoeffding,
    fair_bet,
    known_factor,
    mean_is_known,
    taking_out,
    tower,
)
from vcforget.library.continuous_laws import (
    exponential_chance,
    exponential_generating,
    exponential_mean,
    exponential_moments,
    normal_chance,
    normal_generating,
    normal_mean,
    normal_moments,
    normal_standard,
    uniform_chance,
    uniform_generating,
    uniform_mean,
    uniform_moments,
)
from vcforget.library.convex_means import (
    finite_from_exp,
    finite_log,
    finite_reciprocal,
    jensen_abs,
    jensen_exp,
    jensen_log,
    jensen_means,
    jensen_reciprocal,
    jensen_sqrt,
    jensen_square,
    root_mean_square,
)
from vcforget.library.counts import binomial_like_poisson, no_success
from vcforget.library.differences import mcdiarmid
from vcforget.library.discrete_laws import (
    bernoulli_mean,
    bernoulli_moments,
    binomial_mean,
    binomial_moments,
    poisson_chance,
    poisson_mean,
    poisson_moments,
)
from vcforget.library.estimates import (
    power_series,
    series_compared,
    sum_compared,
    telescoping,
    telescoping_series,
)
from vcforget.library.extremes import (
    maximum_least,
    maximum_next,
    maximum_same,
    maximum_upper,
    minimum_greatest,
    minimum_lower,
)
from vcforget.library.few_variables import (
    independent_among,
    independent_exp_two,
    independent_three,
    independent_two,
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
    sub_gaussian_range,
)
from vcforget.library.increments import azuma_levels, sub_gaussian_martingale
from vcforget.library.independence import exp_sum, factors, redraw
from vcforget.library.independent_sums import (
    chebyshev_sum,
    deviation_squared,
    independent_exp_sum,
    independent_pair,
    independent_product,
    variance_of_sum,
)
from vcforget.library.independent_variables import (
    independent_constants,
    independent_factor,
    independent_functions,
    independent_reindexed,
    independent_same,
    independent_samples,
)
from vcforget.library.largest_means import sub_gaussian_maximum, sub_gaussian_maximum_abs
from vcforget.library.martingales import (
    fair_gains,
    martingale_variance,
    maximum_is_known,
    product_is_known,
    product_mean,
    sum_is_known,
    supermartingale,
)
from vcforget.library.maxima import massart, maximal
from vcforget.library.means import (
    finite_maximum,
    finite_minimum,
    mean_of_sum,
    mean_positive,
    same_mean,
    truncation,
)
from vcforget.library.moments import (
    bias_variance,
    cauchy_schwarz_means,
    covariance_bound,
    finite_from_size,
    finite_from_square,
    finite_from_variance,
    finite_product,
    finite_square_of_sum,
    moment_about,
    variance,
    variance_lipschitz,
    variance_of_range,
)
from vcforget.library.partial_sums import exp_sum_by_steps, orthogonal_sum
from vcforget.library.probability import (
    cantelli,
    chebyshev,
    chernoff,
    markov,
    markov_extended,
    union,
    union_maximum,
    union_range,
    union_series,
)
from vcforget.library.relative import relative_lower, relative_upper, sum_in_unit
from vcforget.library.series import (
    finite_series,
    partial_sum,
    single_term,
    vanishing,
    vanishing_exponent,
)
from vcforget.library.stopping import ville, ville_factors, ville_gains
from vcforget.library.sub_gaussian import (
    sub_gaussian_moments,
    sub_gaussian_sum,
    sub_gaussian_sum_tail,
    sub_gaussian_tail,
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
    sum_part,
    sum_reverse,
    sum_shift,
    sum_split,
    sum_swap,
    sum_triangle,
    weierstrass,
    whole_sum,
)
from vcforget.proofs import Step

__all__ = [
    "TOPICS", "abel", "azuma", "azuma_bets", "azuma_centred", "azuma_falling", "azuma_levels",
    "bernoulli", "bernoulli_mean", "bernoulli_moments", "bernstein", "bernstein_lemma",
    "bernstein_radius", "bernstein_weighted", "bias_variance", "binomial_like_poisson",
    "binomial_mean", "binomial_moments", "bounded_return", "cantelli", "cauchy_schwarz",
    "cauchy_schwarz_means", "chebyshev", "chebyshev_sum", "chernoff", "conditional_hoeffding",
    "convexity", "covariance_bound", "deviation_squared", "exp_excess", "exp_parabola",
    "exp_quadratic", "exp_sum", "exp_sum_by_steps", "exponential_chance", "exponential_generating",
    "exponential_mean", "exponential_moments", "factors", "fair_bet", "fair_gains",
    "finite_from_exp", "finite_from_size", "finite_from_square", "finite_from_variance",
    "finite_log", "finite_maximum", "finite_minimum", "finite_product", "finite_reciprocal",
    "finite_series", "finite_square_of_sum", "geometric_sum", "hoeffding", "hoeffding_lemma",
    "hoeffding_oscillation", "hoeffding_radius", "hoeffding_relative", "hoeffding_weighted",
    "independent_among", "independent_constants", "independent_exp_sum", "independent_exp_two",
    "independent_factor", "independent_functions", "independent_pair", "independent_product",
    "independent_reindexed", "independent_same", "independent_samples", "independent_three",
    "independent_two", "jensen", "jensen_abs", "jensen_exp", "jensen_log", "jensen_means",
    "jensen_reciprocal", "jensen_sqrt", "jensen_square", "known_factor", "markov",
    "markov_extended", "martingale_variance", "massart", "maximal", "maximum_is_known",
    "maximum_least", "maximum_next", "maximum_same", "maximum_upper", "mcdiarmid", "mean_is_known",
    "mean_of_sum", "mean_positive", "minimum_greatest", "minimum_lower", "moment_about",
    "no_success", "normal_chance", "normal_generating", "normal_mean", "normal_moments",
    "normal_standard", "orthogonal_sum", "partial_sum", "pascal_induction", "poisson_chance",
    "poisson_mean", "poisson_moments", "power_series", "powers_ordered", "powers_vanish",
    "product_constant", "product_exponential", "product_is_known", "product_mean",
    "product_positive", "redraw", "relative_lower", "relative_upper", "root_mean_square",
    "same_mean", "self_normalised", "series_compared", "single_term", "sub_gaussian_martingale",
    "sub_gaussian_maximum", "sub_gaussian_maximum_abs", "sub_gaussian_moments",
    "sub_gaussian_range", "sub_gaussian_sum", "sub_gaussian_sum_tail", "sub_gaussian_tail",
    "sum_compared", "sum_in_unit", "sum_is_known", "sum_part", "sum_reverse", "sum_shift",
    "sum_split", "sum_swap", "sum_triangle", "supermartingale", "taking_out", "telescoping",
    "telescoping_series", "tower", "truncation", "two_points", "uniform_chance",
    "uniform_generating", "uniform_mean", "uniform_moments", "union", "union_maximum",
    "union_range", "union_series", "vanishing", "vanishing_exponent", "variance",
    "variance_lipschitz", "variance_of_range", "variance_of_sum", "ville", "ville_factors",
    "ville_gains", "weierstrass", "whole_sum",
]  # fmt: skip


def _steps(*modules: ModuleType) -> tuple[Step, ...]:
    """Those that the modules declare, and do not just import."""
    found = (s for module in modules for s in vars(module).values() if isinstance(s, Step))
    names = [module.__name__ for module in modules]
    return tuple(dict.fromkeys(s for s in found if f"{__name__}.{s.file.stem}" in names))


TOPICS = {
    "Sums": _steps(sums, extremes),
    "Series": _steps(series),
    "Estimates of sums": _steps(estimates),
    "Real functions": _steps(functions),
    "Means": _steps(means, moments, convex_means, partial_sums),
    "Probability": _steps(probability),
    "Independence": _steps(independent_variables, independent_sums, few_variables, independence),
    "Concentration": _steps(
        generating, sub_gaussian, largest_means, concentration, relative, differences, maxima
    ),
    "Named laws": _steps(windows, discrete_laws, counts, continuous_laws),
    "Martingales": _steps(conditioning, martingales, stopping, bets, increments),
    "Counting and moments": _steps(sauer, binomials, stand_ins, geometric, fourth_moment),
}
