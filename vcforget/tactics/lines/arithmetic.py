"""A goal by arithmetic on its atoms, from just those facts that speak of nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, exp, implies
from vcforget.kernel.terms import Term, shape
from vcforget.syntax.matching import atoms, is_atom
from vcforget.tactics import functional_lemmas, instances, lemmas, prover
from vcforget.tactics.context import QUICK, Context, Prove
from vcforget.tactics.lines import monotone
from vcforget.tactics.loop import in_order

_MOST_EXPONENTIALS = 5
_OPAQUE = ("apply", "expect", "sup", "growth", "patterns")


@dataclass(frozen=True)
class Problem:
    context: Context  # of just what bears on the goal
    hints: Sequence[Fact]
    sources: Sequence[Fact]  # from which that context follows

    def solved(self, context: Context, goal: Term, by: Prove) -> Fact:
        return context.conclude(goal, by(self.context, goal), *self.sources)


def _routine(goal: Term, hints: Sequence[Fact]) -> Iterator[Fact]:
    """What nobody would give as a reason: exp(log x) = x, exp(x + y) splits, Σ c = n·c."""
    found = atoms(goal, *(hint.claim for hint in hints))
    exponents = [atom.args[0] for atom in found if atom.op == "exp"]
    yield from (lemmas.axiom("exp_log", x=x.args[0]) for x in exponents if x.op == "log")
    for whole in exponents if 3 <= len(exponents) <= _MOST_EXPONENTIALS else ():
        for x, y in combinations_with_replacement([e for e in exponents if e is not whole], 2):
            try:
                yield facts.algebra(whole, x + y)
            except RefusedError:
                continue
            yield lemmas.axiom("exp_sum", x=x, y=y)
            yield facts.congruence(Term("lambda", lemmas.x, exp(lemmas.x)), whole, x + y)
    for atom in found:
        if atom.op == "sum" and atom.args[0].args[0] not in atom.args[0].args[1].free:
            body, low, high = atom.args
            yield functional_lemmas.sum_constant(c=body.args[1], m=low, n=high)


def _said(context: Context, fact: Fact) -> Iterator[Term]:
    is_instance = fact.rule == "specialisation"  # of a claim that is among the sources
    unmet = [p for p in fact.given if p not in context.given and not is_instance]
    yield from [implies(all_of(*unmet), fact.claim)] if unmet else conjuncts(fact.claim)


def _surface(t: Term) -> Iterator[Term]:
    """The variables and opaque atoms that arithmetic on `t` meets."""
    if t.op == "variable" or (
        is_atom(t) and (t.op in _OPAQUE or (t.args[:1] and t.args[0].op == "lambda"))
    ):
        yield t
    else:
        for arg in t.args:
            yield from _surface(arg)


def narrowed(
    context: Context, goal: Term, hints: Sequence[Fact], earlier: Sequence[Fact]
) -> Problem:
    """A context of the hints and of what else bears on them, and the facts that it is from."""
    hints = [*hints]
    for bound in monotone.upper_bounds(goal):
        if shown := prover.by_form(context, bound.given[0]):
            hints.append(context.conclude(bound.claim, bound, *shown))
    hints += [*_routine(goal, hints)]
    stated = [p for hint in hints for p in _said(context, hint) if not _is_quantified(p)]
    in_play = {shape(atom) for atom in atoms(goal, *stated)}
    linked = {shape(x) for t in (goal, *stated) for x in _surface(t)}
    sources = dict.fromkeys(context.given) | {
        p: fact
        for fact in (*prover.offered(context, goal, hints), *earlier)
        for p in _said(context, fact)
    }
    chosen: dict[Term, Fact | None] = {}
    for _ in range(2):
        for p, source in sources.items():
            own = {shape(x) for x in _surface(p)}
            in_terms = all(shape(atom) in in_play or not atom.free for atom in atoms(p))
            if p not in chosen and in_terms and (not own or own & linked) and not _is_quantified(p):
                chosen[p], linked = source, linked | own
    lemma_of = [f for f in sources.values() if f is not None and f.rule == "specialisation"]
    used = [*hints, *lemma_of, *context.known, *(f for f in chosen.values() if f is not None)]
    return Problem(Context(budget=context.budget).supposing(*chosen, *stated), hints, used)


def bearing_on(claims: Sequence[Term], earlier: Sequence[Fact]) -> list[Fact]:
    """The lines that share an atom with these claims, or with a line that does."""
    found: list[Fact] = []
    for _ in range(2):
        in_play = {*map(shape, atoms(*claims, *(fact.claim for fact in found)))}
        found = [
            f
            for f in earlier
            if not (own := atoms(f.claim)) or any(shape(a) in in_play for a in own)
        ]
    return found


def _is_quantified(p: Term) -> bool:
    return p.op in ("forall", "exists")


def quickly(context: Context, goal: Term) -> Fact:
    """Polynomial arithmetic, with the signs of the atoms."""
    signs = [*instances.signs(atoms(goal, *context.given))]
    ways = (
        partial(prover.by_algebra, context, goal),
        partial(context.conclude, goal, *signs),
        partial(context.solve, goal, *signs, effort=QUICK),
    )
    return in_order(context, goal, ways)
