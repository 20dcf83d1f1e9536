"""The loop of the search, on toy rules; and that no search can hide a bug as `unknown`."""

import pytest

from vcforget import check
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.terms import variable
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import instances, loop
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError
from vcforget.tactics.loop import Rule, Search, Stop, first_of, leaf

x = variable("x")
GOAL = x < x + 1
FAULTS = (RefusedError, MalformedError, UntranslatableError)


def working(units):
    """A tactic that needs this much work, a unit at a time, and remembers what it has done."""

    def tactic(context, goal, hints=()):
        for unit in range(units):
            context.remembered((tactic, unit), lambda: context.budget.spend(1) or True)
        return context.conclude(goal)

    return tactic


def endless(context, goal, hints=()):
    while True:
        context.budget.spend(10)


def test_a_rule_that_never_ends_does_not_keep_a_later_one_from_its_turn():
    context = Context(budget=Budget(8000))
    assert Search(Rule(1, leaf(endless)), Rule(3, leaf(working(5))))(context, GOAL).claim is GOAL
    assert context.budget.left > 4000


def test_a_rule_goes_on_where_its_ration_ran_out():
    context = Context(budget=Budget(8000))
    assert Search(Rule(1, leaf(working(3000))), Rule(4, leaf(endless)))(context, GOAL).claim is GOAL
    assert context.budget.left > 3000


def test_the_ways_of_one_rule_take_turns_too():
    context = Context(budget=Budget(8000))
    ways = [lambda: endless(context, GOAL), lambda: working(900)(context, GOAL)]
    assert first_of(context, GOAL, ways).claim is GOAL


def test_a_goal_that_failed_for_want_of_budget_is_tried_again_and_no_other_is():
    context, search = Context(budget=Budget(100)), Search(Rule(1, leaf(working(200))))
    with pytest.raises(OutOfBudgetError):
        search(context, GOAL)
    context.budget.left = 1000
    assert search(context, GOAL).claim is GOAL
    for _ in range(2):
        context.budget.left = 1000
        with pytest.raises(StuckError):
            search(context, x < x)
    assert context.budget.left > 999


def test_costs_bound_the_depth_and_a_circle_is_cut_at_once():
    asked = []

    def growing(context, goal, hints, *, rest):
        asked.append(goal)
        return rest(context, goal.args[0] < goal.args[1] + 1, hints)

    def circling(context, goal, hints, *, rest):
        return rest(context, goal, hints)

    with pytest.raises(StuckError):
        Search(Rule(0, circling), Rule(3, growing))(Context(), GOAL)
    assert len(asked) == loop.DEEPEST // 3


def test_no_rule_is_tried_below_a_stop_or_a_safe_rule_that_has_asked_for_a_subgoal():
    def wrongly(context, goal, hints, *, rest):
        return rest(context, x < x, hints)

    last = Rule(1, leaf(working(0)))
    assert Search(Rule(1, wrongly), last)(Context(), GOAL).claim is GOAL
    with pytest.raises(StuckError):
        Search(Stop(loop.always), last)(Context(), GOAL)
    with pytest.raises(StuckError) as stuck:
        Search(Rule(1, wrongly, safe=True), last)(Context(), GOAL)
    assert stuck.value.goal is (x < x)


@pytest.mark.parametrize("fault", [*FAULTS, ZeroDivisionError])
def test_a_fault_in_a_rule_is_not_taken_for_unknown(fault, monkeypatch):
    def faulty(*_):
        raise fault("a bug")

    monkeypatch.setattr(instances, "signs", faulty)
    with pytest.raises(fault, match="a bug"):
        check("exp(x) >= 1 + x + x**2/2", ["x >= 0"])
