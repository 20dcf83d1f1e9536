"""A proof is shortened before it is stored, and still says and rests on what it did."""

from vcforget.certificates.trimming import trimmed
from vcforget.kernel import facts
from vcforget.kernel.terms import variable
from vcforget.tactics.context import Context

x, y = variable("x"), variable("y")
CONTEXT = Context((x > 1, y > 5))


def test_a_chain_of_linear_steps_becomes_one_without_its_idle_premises():
    square, idle = Context().solve(y * y >= 0), Context().solve(x * x >= 0)
    middle = CONTEXT.conclude(x + y * y > 1, square, idle)
    last = CONTEXT.conclude(x + y * y > 0, middle, idle)
    (short,) = trimmed([last])
    assert (short.given, short.claim) == (last.given, last.claim)
    assert {each.claim for each in short.history()} == {square.claim, last.claim}


def test_a_rule_that_was_not_needed_is_still_named():
    last = CONTEXT.conclude(x > 0, facts.algebra(x + y, y + x))
    assert {each.rule for each in trimmed([last])[0].history()} == {"algebra", "z3"}


def test_an_assumption_that_was_not_needed_is_still_named():
    idle, needed = facts.assume("idle", (), y > 0), facts.assume("needed", (), y < 9)
    last = CONTEXT.conclude(y < 10 * x, CONTEXT.conclude(x > 0, idle), needed)
    assert trimmed([last])[0].assumptions == last.assumptions == ("idle", "needed")


def test_a_hypothesis_that_only_a_premise_needs_is_kept():
    square = Context((x > 1,)).solve(x * x > 1)
    last = CONTEXT.conclude(2 * (x * x) > 1, square)
    general = facts.instantiate(last, {x: y})
    assert [each.given for each in trimmed([last, general])] == [last.given, general.given]
