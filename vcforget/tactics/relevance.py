"""Setting aside hypotheses that have little or nothing to do with a claim."""

from collections.abc import Iterator, Sequence

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of
from vcforget.kernel.semantics import Scene
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate, Statement, certify
from vcforget.syntax.matching import atoms
from vcforget.tactics import prover
from vcforget.tactics.context import Context
from vcforget.tactics.witnesses.finding import Found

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


def widened(found: Certificate, statement: Statement, examples: Sequence[Found]) -> Certificate:
    """The verdict under the first group holds under all, given an example of each other group."""
    values = {v: x for example in examples for v, x in example.point.items()} | dict(found.point)
    point = {v: values[v] for v in statement.variables if v in values}
    *general, own = found.facts
    parts = [own, *(example.shown for example in examples)]
    evaluated = Context(tuple(p for fact in parts for p in fact.given))
    shown = prover.prove(evaluated, statement.showing(found.status, point), parts)
    scene = next((Scene(each.space) for each in examples if each.space), found.scene)
    return certify(statement, found.status, point, *general, shown, scene=scene)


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
