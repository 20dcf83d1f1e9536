"""The rows of the search's table for goals about means and random variables."""

from functools import partial

from vcforget.kernel.terms import Term, subterms
from vcforget.syntax.matching import COMPARISONS, as_boundedness, atoms
from vcforget.tactics.context import Context
from vcforget.tactics.loop import Rule, Stop, is_a, leaf
from vcforget.tactics.sequences.combining import by_supposing
from vcforget.tactics.tagged import bounding, finiteness, means, normal
from vcforget.tactics.tagged.abstracting import has_foreign, is_foreign
from vcforget.tactics.tagged.events import is_chance

_BOUNDING = 2  # what it costs to put a bound in the place of a mean


def _is_random(context: Context, goal: Term) -> bool:
    return any(map(has_foreign, (goal, *context.given)))


def _means(goal: Term) -> list[Term]:
    """The parts of a comparison that are means, or that have one inside."""
    found = atoms(goal) if goal.op in COMPARISONS else []
    return [atom for atom in found if any(t.op == "expect" for t in subterms(atom))]


def _has_mean(context: Context, goal: Term) -> bool:
    return bool(_means(goal))


def _has_no_mean(context: Context, goal: Term) -> bool:
    return _is_random(context, goal) and not _means(goal)


def _has_moment(context: Context, goal: Term) -> bool:
    return not all(map(is_chance, _means(goal)))


def _may_hold_pointwise(context: Context, goal: Term) -> bool:
    """A lone chance is compared with 0 or 1 in that way, and with nothing else."""
    is_lone = len(found := _means(goal)) == 1 and is_chance(found[0])
    return bool(found) and not (is_lone and all(side.free for side in goal.args))


def _is_the_claim(context: Context, goal: Term) -> bool:
    """An integral takes long to find, which is not worth it for a lemma's hypothesis."""
    return context.budget.depth < _BOUNDING and _has_mean(context, goal)


def _is_property(context: Context, goal: Term) -> bool:
    return is_foreign(goal) and goal.op != "integrable"


def _is_boundedness(context: Context, goal: Term) -> bool:
    return goal.op == "integrable" or (has_foreign(goal) and as_boundedness(goal) is not None)


_is_finiteness = is_a("integrable")

MEANS = (
    Rule(0, by_supposing, _is_random, safe=True),
    Rule(0, leaf(means.by_instances), _is_random),
    Rule(1, bounding.by_lemmas, _is_property),
    Rule(1, normal.by_normal_variables, _is_random),
    Rule(0, finiteness.by_range, _is_boundedness),
    Rule(0, finiteness.by_parts, finiteness.is_linear),
    Rule(1, finiteness.by_first_index, _is_finiteness),
    Rule(1, leaf(finiteness.by_clauses), _is_finiteness),
    Rule(0, finiteness.by_parts, _is_finiteness),
    Rule(2, finiteness.by_domination, _is_finiteness),
    Rule(2, leaf(finiteness.by_stronger), _is_finiteness),
    Stop(_is_boundedness),
    Rule(1, means.by_values, _is_random),
    Rule(1, means.by_naming, _has_no_mean),
    Rule(1, leaf(means.by_arithmetic), _has_moment),
    Rule(0, bounding.by_small_bound, _has_mean, safe=True),
    Rule(1, bounding.by_complement, _has_mean),
    Rule(_BOUNDING, bounding.by_bounds, _has_mean),
    Rule(1, means.by_linearity, _has_moment),
    Rule(2, bounding.by_instance, _has_moment),
    Rule(2, means.by_naming, _has_mean),
    Rule(2, means.by_monotonicity, _may_hold_pointwise),
    Rule(3, means.by_stronger_bound, _has_mean),
    Rule(3, partial(bounding.by_bounds, reach=2), _has_mean),
    Rule(3, means.by_both_ways, _has_mean),
    Rule(4, bounding.by_definition, _is_the_claim),
    Stop(_is_random),
)
