"""The loop of the search, on toy rules; and that no search can hide a bug as `unknown`."""

import ast
from pathlib import Path

import pytest

from vcforget import tactics
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import exp
from vcforget.kernel.terms import variable
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import instances, loop, prover
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError
from vcforget.tactics.deciding import decide
from vcforget.tactics.loop import Rule, Search, Stop, first_of, leaf
from vcforget.tactics.rewriting import Normaliser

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
        decide(Statement((x >= 0,), exp(x) >= 1 + x + x**2 / 2))


def guarded(tree):
    """The statements under each `try` or `with`, and the text that names what it catches."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try):
            for handler in node.handlers:
                yield node.body, ast.unparse(handler.type) if handler.type else "Exception"
        elif isinstance(node, ast.With):
            calls = [ast.unparse(item.context_expr) for item in node.items]
            yield node.body, " ".join(c for c in calls if "suppress(" in c or "expecting(" in c)


def test_an_error_that_may_be_a_bug_is_caught_only_round_one_statement():
    names, wide = {fault.__name__ for fault in FAULTS}, []
    for file in sorted(Path(tactics.__file__).parent.rglob("*.py")):
        for body, caught in guarded(ast.parse(file.read_text("utf-8"))):
            is_blanket = any(word in caught for word in ("*", "Exception", "GIVING_UP"))
            is_one = len(body) == 1 and not hasattr(body[0], "body")
            if is_blanket or (not is_one and any(name in caught for name in names)):
                wide.append(f"{file.parent.name}/{file.name}:{body[0].lineno - 1}")
    assert wide == []


def test_an_exponent_that_cancels_only_where_it_is_defined_is_left_alone():
    assert Normaliser(Context(), prover.side_condition).equation(exp(x / x - 1)) is None
