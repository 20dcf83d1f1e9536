"""Setting aside hypotheses that have little or nothing to do with a claim."""

from collections.abc import Iterator, Sequence

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.syntax.matching import atoms
from vcforget.tactics import prover
from vcforget.tactics.context import Context
from vcforget.tactics.search.witnesses import Point

Group = tuple[Term, ...]
_MANY = 8  # hypotheses; with no more than this, the methods cope with all at once


def groups(statement: Statement, hints: Sequence[Fact]) -> list[Group]:
    """The hypotheses, in groups that share no variable. The first is the claim's and the hints'."""
    if len(left := statement.given) <= _MANY:
        return [left]
    seed = all_of(statement.claim, *(p for hint in hints for p in (*hint.given, hint.claim)))
    found = [_linked(left, seed)]
    while left := tuple(p for p in left if p not in found[-1]):
        found.append(_linked(left, left[0]))
    return found


def _linked(given: Group, seed: Term) -> Group:
    variables = set(seed.free)
    while True:
        group = tuple(p for p in given if not p.free or not variables.isdisjoint(p.free))
        if variables >= (reached := {v for p in group for v in p.free}):
            return group
        variables |= reached


def widened(
    found: Certificate, statement: Statement, examples: Sequence[tuple[Point, Fact]]
) -> Certificate:
    """The verdict under the first group holds under all, given an example of each other group."""
    values = {v: x for point, _ in examples for v, x in point.items()} | dict(found.point)
    point = {v: values[v] for v in statement.variables}
    *general, shown = found.facts
    goal = statement.showing(found.status, point)
    shown = prover.prove(Context(), goal, [shown, *(fact for _, fact in examples)])
    return certify(statement, found.status, point, *general, shown)


def closest(statement: Statement) -> Iterator[Statement]:
    """Stronger statements, with only the hypotheses that are likeliest to matter."""
    if len(statement.given) <= _MANY:
        return
    variables, own = set(statement.claim.free), set(atoms(statement.claim))
    near = tuple(p for p in statement.given if variables.issuperset(p.free))
    plain = tuple(p for p in near if own.issuperset(atoms(p)))
    for given in dict.fromkeys([plain, near]):
        if given != statement.given:
            yield Statement(given, statement.claim)
