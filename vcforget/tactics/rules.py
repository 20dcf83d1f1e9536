"""The table of rules that the search has: the order of their first turns, and their costs."""

from functools import partial

from vcforget.kernel.terms import Term, shape, term
from vcforget.syntax.matching import INEQUALITIES, atoms
from vcforget.tactics import prover
from vcforget.tactics.calculus import combining as integration
from vcforget.tactics.calculus import numerical, values
from vcforget.tactics.context import Context
from vcforget.tactics.loop import Rule, Search, Stop, Test, leaf
from vcforget.tactics.reals import (
    bisection,
    cases,
    forms,
    integers,
    monomials,
    refinement,
    slopes,
    substitutions,
    undoing,
)
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences import (
    combining,
    extremes,
    induction,
    majorants,
    swapping,
    terms,
    termwise,
)
from vcforget.tactics.sequences.indices import (
    EXTREMES,
    folds,
    is_about_functions,
    is_opaque,
    is_quantified,
)
from vcforget.tactics.sums import estimates, finite, normal, recurrences, rows, tails
from vcforget.tactics.tagged import bounding
from vcforget.tactics.tagged.rows import MEANS


def has(*operations: str) -> Test:
    """Whether the goal or a hypothesis has such an atom."""
    return lambda context, goal: any(a.op in operations for a in atoms(goal, *context.given))


def _is_indexed(context: Context, goal: Term) -> bool:
    return is_about_functions(goal, *context.given)


def _is_first_indexed(context: Context, goal: Term) -> bool:
    return not context.budget.depth and _is_indexed(context, goal)


def _are_entwined(context: Context, goal: Term) -> bool:
    """The parts of such a conjunction may need each other in an induction."""
    is_plain = goal.op == "and" and not is_quantified(goal) and not folds(goal)
    return is_plain and _is_indexed(context, goal)


def _compares_sums(context: Context, goal: Term) -> bool:
    return goal.op in ("eq", *INEQUALITIES) and bool(folds(goal, ops=["sum"]))


def _compares_indexed_sums(context: Context, goal: Term) -> bool:
    return _compares_sums(context, goal) and _is_indexed(context, goal)


def _sizes_may_do(context: Context, goal: Term) -> bool:
    """Whether it asks for a sign, or sets a sum beside another of the same terms."""
    terms = [shape(fold.args[0]) for fold in folds(goal, *context.given, ops=["sum"])]
    return bool(terms) and (
        len({*terms}) < len(terms) or (goal.op != "eq" and term(0) in goal.args)
    )


def _has_calculus(context: Context, goal: Term) -> bool:
    return bool(values.occurring(goal)) and not _is_indexed(context, goal)


def _has_no_atom(context: Context, goal: Term) -> bool:
    return not atoms(goal, *context.given)


def _has_many_variables(context: Context, goal: Term) -> bool:
    return len(goal.free) > 2 and not _is_indexed(context, goal)


def _is_of_numbers(context: Context, goal: Term) -> bool:
    return not _is_indexed(context, goal) or bool(values.occurring(goal))


_has_sum = has("sum", "series", "summable")

_SEQUENCES = (
    Rule(1, leaf(terms.by_terms), _is_indexed),
    Rule(1, combining.by_invariants, _is_first_indexed, safe=True),
    Rule(2, majorants.by_domination, lambda _, goal: goal.op == "summable" and is_opaque(goal)),
    Rule(1, combining.by_both_signs, _compares_indexed_sums),
    Rule(2, leaf(terms.expanded), _compares_indexed_sums),
    Rule(2, termwise.by_each_term, _compares_indexed_sums),
    Rule(2, leaf(combining.by_cauchy_schwarz), _compares_indexed_sums),
    Rule(2, leaf(combining.by_jensen), _compares_indexed_sums),
    Rule(2, combining.by_splitting, _compares_indexed_sums),
    Rule(2, induction.by_induction, _is_indexed),
    Rule(2, combining.by_bounded_entry, _is_indexed),
    Rule(2, combining.by_partial_sums, _compares_indexed_sums),
    Rule(2, swapping.by_swapping, _compares_indexed_sums),
    Rule(2, combining.by_majorants, _is_indexed),
    Rule(2, combining.by_both_signs, lambda _, goal: not folds(goal)),
    Rule(2, leaf(combining.by_solved_recursions), _is_indexed),
    Rule(2, leaf(combining.by_enclosures), _compares_indexed_sums),
    Rule(2, leaf(terms.ByTerms(unrolling=2)), _is_indexed),
    Rule(3, combining.by_logarithms, has("product")),
    Rule(3, combining.by_tangent, _compares_indexed_sums),
)

_SUMS = (
    Rule(1, leaf(terms.by_size), _sizes_may_do),
    Rule(1, finite.by_closed_forms, _has_sum),
    Rule(2, recurrences.by_neighbours),
    Rule(2, partial(estimates.by_estimates, loosely=False), _has_sum),
    Rule(2, termwise.by_each_term, _compares_sums),
    Rule(2, leaf(tails.by_tail), _has_sum),
    Rule(2, leaf(rows.by_one_term)),
    Rule(2, induction.by_induction),
    Rule(3, partial(estimates.by_estimates, loosely=True), _has_sum),
    Rule(3, leaf(terms.by_size), has("sum")),
    Rule(4, swapping.by_swapping, _compares_sums),
    Rule(4, estimates.after_first_cases, _has_sum),
)

_CALCULUS = (
    Rule(1, values.by_values, values.applies),
    Rule(1, numerical.by_numbers, _has_calculus),
    Rule(1, integration.by_combining, _has_calculus),
    Rule(1, cases.by_branches, _has_calculus),
    Rule(2, cases.by_order, _has_calculus),
    Rule(2, forms.by_exponentials, _has_calculus),
    Rule(2, values.at_special_values, _has_calculus),
)

_REALS = (
    Rule(2, leaf(monomials.by_mean)),
    Rule(1, substitutions.by_equation),
    Rule(1, cases.by_listing),
    Rule(4, leaf(partial(forms.cleared, rest=refinement.by_bounds)), refinement.is_small),
    Rule(1, cases.by_order),
    Rule(1, cases.by_branches),
    Rule(2, forms.by_exponentials),
    Rule(1, substitutions.by_edge, safe=True),
    Rule(2, forms.by_logarithms),
    Rule(4, substitutions.by_scaling),
    Rule(2, slopes.by_derivative),
    Rule(2, leaf(partial(forms.in_each, rest=partial(forms.cleared, rest=refinement.by_bounds)))),
    Rule(2, leaf(bisection.by_bisection)),
)

search = Search(
    Rule(0, combining.by_supposing, _is_indexed, safe=True),
    Rule(2, induction.by_induction, _are_entwined),
    *prover.LOGIC,
    *MEANS,
    Stop(looks_false),
    Rule(0, extremes.by_attaining, has(*EXTREMES), safe=True),
    Rule(0, normal.by_normal_form, has("sum", "product", "forall"), safe=True),
    Rule(0, combining.by_forgetting, _is_indexed),
    Rule(0, leaf(prover.comparison), _is_of_numbers),
    Rule(0, undoing.by_undoing, safe=True),
    Rule(2, bounding.by_lemmas, bounding.has_lemma),
    *_CALCULUS,
    Stop(_has_calculus),
    Rule(2, leaf(partial(forms.cleared, rest=monomials.by_terms)), _has_many_variables),
    Rule(2, leaf(partial(forms.cleared, rest=monomials.by_differences)), _has_many_variables),
    Stop(_has_no_atom),
    *_SEQUENCES,
    Stop(_is_indexed),
    Rule(2, leaf(integers.by_wholeness)),
    Rule(1, cases.by_denial),
    Rule(1, integers.as_reals),
    *_SUMS,
    *_REALS,
)
