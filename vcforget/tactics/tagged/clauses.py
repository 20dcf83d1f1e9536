"""Lemmas and hypotheses as clauses, indexed by the shape of what they conclude or bound."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import CLASS, INT, NAMED_LAWS, POINT, REAL, Law, Sort
from vcforget.kernel.terms import Term, fresh, substitute, subterms, variable
from vcforget.syntax.matching import INEQUALITIES, atoms, is_atom, parts
from vcforget.tactics.context import Context
from vcforget.tactics.tagged.congruence import on_surface
from vcforget.tactics.tagged.handed import Tagged, handed
from vcforget.tactics.tagged.matching import Values, hole, holes, matches, sides, spine
from vcforget.tactics.tagged.splitting import ZERO, minus, over, split
from vcforget.tactics.tagged.tidying import is_arithmetic

ORDERS = ("eq", *INEQUALITIES)
UP, EQUAL, DOWN = 1, 0, -1  # where a bound lies
_FINITENESS = ("integrable", "summable")
_UNFOLDED = {"sum", "series", "integral"}
_LINEAR = ("add", "sub", "neg", "mul", "div")
_UNKNOWN = variable("(atom)")


@lru_cache(maxsize=2**14)
def _notions(t: Term) -> frozenset[str]:
    """The named laws, independence and conditioning that it speaks of."""
    is_about_law = any(isinstance(x.sort, Law) for x in (t, *t.args[:1]))
    is_notion = is_about_law and t.op not in ("expect", "integrable", "variable", "apply", "lambda")
    return frozenset([t.op] if is_notion else []).union(*map(_notions, t.args))


@dataclass(frozen=True, eq=False)
class Clause:
    """For all values of its holes, the conclusion holds if the needs do."""

    conclusion: Term
    needs: tuple[Term, ...] = ()
    opened: tuple[tuple[Term, Term], ...] = ()  # the predicate of each ∀ above it, and its hole
    lemma: Callable[[Values], Fact] | None = None  # or else it is part of a hypothesis

    @cached_property
    def holes(self) -> list[Term]:
        return holes(all_of(self.conclusion, *self.needs))

    @cached_property
    def notions(self) -> frozenset[str]:
        """Those that must be in play for it to apply."""
        return frozenset().union(*map(_notions, (*self.needs, *self.conclusion.args)))

    def arbitrary(self, context: Context, *avoid: Term) -> dict[Term, Term]:
        """A new variable for each that is under ∀."""
        found: dict[Term, Term] = {}
        for predicate, x in self.opened:
            found[x] = context.fresh(predicate.args[0], predicate, *avoid, *found.values())
        return found

    def reasons(self, values: Values) -> list[Fact]:
        """Facts from which logic sees the instance. The first is the lemma, if it is from one."""
        steps = [facts.specialise(substitute(f, values), values.get(x, x)) for f, x in self.opened]
        return steps if self.lemma is None else [self.lemma(values), *steps]


@dataclass(frozen=True)
class Trigger:
    """A part that a clause bounds. With no `bound`, the clause just says something about it."""

    clause: Clause
    part: Term
    bound: Term | None = None
    way: int = EQUAL

    @cached_property
    def is_costly(self) -> bool:
        """Whether it trades a mean for a sum or an integral, which is a last resort."""
        said = all_of(self.clause.conclusion, *self.clause.needs)
        own, every = ({t.op for t in subterms(x)} & _UNFOLDED for x in (self.part, said))
        return self.way == EQUAL and self.part.op == "expect" and every > own


def _clauses(claim: Term, outer: Clause) -> Iterator[Clause]:
    needs, opened = outer.needs, outer.opened
    if claim.op == "forall":
        x = fresh(hole(str(len(opened)), claim.args[0].args[0].sort), claim, *needs)
        inner = Clause(claim, needs, (*opened, (claim.args[0], x)), outer.lemma)
        yield from _clauses(claim.args[0](x), inner)
    elif claim.op == "implies":
        inner = Clause(claim, (*needs, *conjuncts(claim.args[0])), opened, outer.lemma)
        yield from _clauses(claim.args[1], inner)
    elif claim.op == "and":
        yield from (each for part in claim.args for each in _clauses(part, outer))
    else:
        yield Clause(claim, needs, opened, outer.lemma)


@lru_cache(maxsize=2**12)
def clauses_of(hypothesis: Term) -> list[Clause]:
    return [*_clauses(hypothesis, Clause(hypothesis))]


def supposed(context: Context) -> list[Clause]:
    return [clause for p in context.given for clause in clauses_of(p)]


def _instance(fact: Callable[[], Fact], renaming: Values, values: Values) -> Fact:
    return facts.instantiate(fact(), {v: values.get(x, v) for v, x in renaming.items()})


def _stated(lemma: Tagged, sample: Sort) -> Iterator[Clause]:
    """What it claims, and each mean or series that it thereby shows to be finite."""
    stated = facts.assume("", lemma.statement.given, lemma.statement.claim)
    if sample != POINT:
        own = all_of(*stated.given, stated.claim)
        is_general = lemma.domain is not None and all(v.sort != CLASS for v in own.free)
        if not is_general or all(t.sort != Law(POINT) for t in subterms(own)):
            return
        stated = facts.resort(stated, sample)
    renaming = {v: hole(v.value, v.sort) for v in all_of(*stated.given, stated.claim).free}
    claim, *given = (substitute(p, renaming) for p in (stated.claim, *stated.given))
    needs = tuple(part for p in given for part in conjuncts(p))
    for said, fact in ((claim, lemma.claim), (defined(claim), lemma.domain)):
        if fact is not None:
            source = partial(_instance, partial(fact, sample), renaming)
            for clause in _clauses(said, Clause(said, needs, (), source)):
                is_new = clause.conclusion.op in _FINITENESS and clause.conclusion not in needs
                yield from [clause] if said is claim or is_new else []


def _solved_for(clause: Clause, part: Term, small: Term, large: Term) -> Iterator[Trigger]:
    """The clause as a bound on a part in which it is linear, with a number for a coefficient."""
    pieces = split(on_surface(large - small, part, _UNKNOWN), _UNKNOWN)
    rate = rational(pieces.get(alone := ((_UNKNOWN, 1),), _UNKNOWN))
    if rate and {*pieces} <= {alone, ()}:
        bound = over(minus(pieces.get((), ZERO)), pieces[alone])
        bound = large if part is small else small if part is large else bound
        way = EQUAL if clause.conclusion.op == "eq" else DOWN if rate > 0 else UP
        yield Trigger(clause, part, bound, way)


def _linear_parts(t: Term) -> list[Term]:
    if is_arithmetic(t) and t.op != "pow":
        return [part for arg in t.args for part in _linear_parts(arg)]
    return [t] if t.free else []


@lru_cache(maxsize=2**12)
def _bounding(clause: Clause) -> list[Trigger]:
    """A hypothesis bounds each part that it can be solved for, and |x| ≤ c bounds x."""
    pairs = [pair := sides(clause.conclusion)]
    if pair[0].op == "abs" and clause.conclusion.op != "eq":
        pairs += [(pair[0].args[0], pair[1]), (-pair[0].args[0], pair[1])]
    found = [
        trigger
        for small, large in pairs
        for part in dict.fromkeys(_linear_parts(small - large))
        for trigger in _solved_for(clause, part, small, large)
        if part not in clause.holes
    ]
    if clause.conclusion.op != "eq":
        return found
    # An equation rewrites its first part, unless that would never end, and bounds the others.
    first = [t for t in found if t.part.args][:1]
    rewriting = [t for t in first if not any(matches(t.part, a) for a in _beside(t))]
    others = (t for t in found if t not in rewriting)
    return [*rewriting, *(Trigger(clause, t.part, t.bound, w) for t in others for w in (UP, DOWN))]


def _beside(trigger: Trigger) -> list[Term]:
    return [] if trigger.bound is None else atoms(trigger.bound)


def _is_telling(part: Term) -> bool:
    """A power of a bare variable, or an open function of a number, would fit anything."""
    if part.op == "apply":
        return part.args[1].sort not in (REAL, INT)
    return bool(holes(part)) and (is_atom(part) or any(map(_is_telling, atoms(part))))


def _triggers(clause: Clause) -> Iterator[Trigger]:
    """The left side of a lemma, and the right side of an inequality if it settles the left."""
    claim, found = clause.conclusion, list[Trigger]()
    for side, other in (claim.args, claim.args[::-1]):
        own = [part for part in _linear_parts(side) if _is_telling(part)]
        is_settled = claim.op != "eq" and {*holes(other)} <= {*holes(side)}
        if len(own) == 1 and (not found or is_settled):
            solved = [*_solved_for(clause, own[0], *sides(claim))]
            base = own[0].args[0]
            if own[0].op == "pow" and base.op == "expect" and not fits_any_mean(base):
                found.append(Trigger(clause, base))
            found += solved if side is claim.args[0] or claim.op != "eq" else []
    telling = [atom for atom in atoms(claim) if _is_telling(atom)]
    if telling and not found:
        found.append(Trigger(clause, max(telling, key=lambda atom: len(parts(atom)))))
    yield from found


@dataclass(frozen=True)
class _Index:
    concluding: dict[str, list[Clause]]
    bounding: dict[str, list[Trigger]]


@lru_cache(maxsize=2**10)
def _indexed(lemma: Tagged, sample: Sort) -> list[tuple[Clause, list[Trigger]]]:
    found = _stated(lemma, sample)
    return [(c, [*_triggers(c)] if c.conclusion.op in ORDERS else []) for c in found]


@lru_cache(maxsize=2**6)
def _index(lemmas: Sequence[Tagged], sample: Sort, notions: frozenset[str]) -> _Index:
    """Only the lemmas that need no other notions than these, and those that they lead to."""
    usable = [x for lemma in lemmas for x in _indexed(lemma, sample) if x[0].notions <= notions]
    if (more := notions.union(*(_notions(clause.conclusion) for clause, _ in usable))) != notions:
        return _index(lemmas, sample, more)
    index = _Index({}, {})
    for clause, found in usable:
        if not found:
            index.concluding.setdefault(_relation(clause.conclusion), []).append(clause)
        for trigger in found:
            index.bounding.setdefault(trigger.part.op, []).append(trigger)
    for found in index.bounding.values():  # the most special first: among equals, the earliest
        found.sort(key=lambda trigger: _speciality(trigger.part), reverse=True)
    for concluded in index.concluding.values():
        concluded.sort(key=lambda clause: -len(clause.notions & NAMED_LAWS.keys()))
    return index


def fits_any_mean(pattern: Term) -> bool:
    if pattern.op not in ("expect", "integrable") or pattern.args[0].op != "variable":
        return False
    body = pattern.args[1].args[1]
    return spine(body)[0] in holes(body)


def _speciality(pattern: Term) -> tuple[int, int, int]:
    rigid = [t for t in subterms(pattern) if t.op not in ("variable", "apply", "lambda")]
    heads = {spine(t)[0] for t in subterms(pattern) if t.op == "apply" and t.args[1].op == "apply"}
    return sum(t.op not in _LINEAR for t in rigid), -len(heads), len(rigid)


def _relation(claim: Term) -> str:
    return "le" if claim.op in INEQUALITIES else claim.op


def _index_for(context: Context, t: Term) -> _Index:
    sample = t.args[0].sort.of if t.args and isinstance(t.args[0].sort, Law) else POINT
    return _index(handed(), sample, frozenset().union(*map(_notions, (*t.args, *context.given))))


def concluding(context: Context, goal: Term) -> list[Clause]:
    """The hypotheses and then the lemmas that conclude something of this kind."""
    own = [clause for clause in supposed(context) if clause.conclusion.op == goal.op]
    lemmas = _index_for(context, goal).concluding.get(_relation(goal), [])
    return lemmas if goal.op in ORDERS else [*own, *lemmas]


def from_hypotheses(context: Context, part: Term) -> list[Trigger]:
    orders = (clause for clause in supposed(context) if clause.conclusion.op in ORDERS)
    return [t for clause in orders for t in _bounding(clause) if t.part.op == part.op]


def from_lemmas(context: Context, part: Term, *, costly: bool = False) -> list[Trigger]:
    found = _index_for(context, part).bounding.get(part.op, [])
    return [trigger for trigger in found if trigger.is_costly == costly]
