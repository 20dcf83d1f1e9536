"""Mutants: statements that differ from a proved one in one place."""

import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from vcforget.kernel.errors import MalformedError
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.terms import Term, term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.steps import Step
from vcforget.syntax.printing import as_text

KINDS = ("constant", "exponent", "direction", "strictness", "hypothesis")
_REVERSED = {"lt": ["gt"], "le": ["ge"], "gt": ["lt"], "ge": ["le"], "eq": ["lt", "gt"]}
_STRICT = {"le": "lt", "ge": "gt"}


@dataclass(frozen=True)
class Mutant:
    step: Step
    kind: str
    statement: Statement
    change: tuple[Term, Term | None]  # what became what, or a hypothesis and None

    @property
    def novelty(self):
        """What it says beyond the original: a changed conjunct, or the claim at new points."""
        given, claim = self.statement.given, self.statement.claim
        if self.kind == "hypothesis":
            return Statement((*given, ~self.change[0]), claim)
        known = set(conjuncts(self.step.statement.claim))
        return Statement(given, all_of(*(p for p in conjuncts(claim) if p not in known)))

    def __str__(self):
        old, new = (t if t is None else as_text(t)[:70] for t in self.change)
        return f"{self.step.id}, {self.kind}: " + (
            f"{old}  becomes  {new}" if new else f"without {old}"
        )


def _variants(t, kind):
    match kind, t.op, t.args:
        case "constant", "number", []:
            near = [t.value * Fraction(101, 100), t.value * Fraction(99, 100)]
            return [term(x) for x in (t.value + 1, t.value - 1, *near) if x != t.value]
        case "constant", ("e" | "pi"), []:
            return [term(3)]
        case "exponent", "pow", [x, y]:
            return [x ** (y.value + d if y.op == "number" else y + d) for d in (1, -1)]
        case "exponent", "exp", [x]:
            return [Term("exp", 2 * x), Term("exp", x / 2)]
        case "exponent", "sqrt", [x]:
            return [x, Term("sqrt", t)]
        case "direction", "implies", [p, q]:
            return [Term("implies", q, p)]
        case "direction", op, sides if op in _REVERSED:
            return [Term(other, *sides) for other in _REVERSED[op]]
        case "strictness", op, sides if op in _STRICT:
            return [Term(_STRICT[op], *sides)]
    return []


def _changes(t, kind, path=()):
    yield from ((path, t, new) for new in _variants(t, kind))
    for place, arg in enumerate(t.args):
        if (kind, t.op, place, arg.op) != ("constant", "pow", 1, "number"):  # that is an exponent
            yield from _changes(arg, kind, (*path, place))


def _put(t, path, new):
    if not path:
        return new
    args = list(t.args)
    args[path[0]] = _put(args[path[0]], path[1:], new)
    return Term(t.op, *args)


def mutants(step, kind, seed=0):
    """Every mutant of this kind, in a seeded order."""
    chance = random.Random(f"{seed} {step.id} {kind}")
    given, claim = step.statement.given, step.statement.claim
    if kind == "hypothesis":
        parts = list(dict.fromkeys(part for p in given for part in conjuncts(p)))
        for dropped in chance.sample(parts, len(parts)):
            rest = tuple(p for p in parts if p is not dropped)
            yield Mutant(step, kind, Statement(rest, claim), (dropped, None))
        return
    changes = list(_changes(claim, kind))
    # Each distinct part is as likely to come first, or the many 1s would hide a lone 7.13.
    copies = Counter(old for _, old, _ in changes)
    changes.sort(key=lambda change: chance.expovariate(1 / copies[change[1]]))
    for path, old, new in changes:
        try:
            spoilt = _put(claim, path, new)
        except MalformedError:  # a fraction where an integer is needed
            continue
        yield Mutant(step, kind, Statement(given, spoilt), (old, new))
