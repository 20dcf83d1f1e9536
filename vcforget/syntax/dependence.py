"""Names that a reader takes to vary under a sum, an integral or a mean, and a term holds fixed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME, all_of, conjuncts
from vcforget.kernel.sorts import INT, NAMED_LAWS, POINT, REAL
from vcforget.kernel.terms import Term, subterms
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.constructs import RANGED, as_written
from vcforget.syntax.declarations import kind_of
from vcforget.syntax.matching import COMPARISONS, parts, premises_and_conclusions
from vcforget.syntax.printing import as_text

_CALCULUS = ("integral", "limit", "slope")


@dataclass(frozen=True)
class Binder:
    op: str
    bound: Term
    body: Term
    ends: tuple[Term, ...]  # of its range, or the point of a limit or a derivative
    fixed: tuple[Term, ...]  # the free variables of its body, less those of its ends

    @property
    def is_idle(self) -> bool:
        return self.bound not in self.body.free


def binders(*terms: Term) -> list[Binder]:
    """As they were typed: an improper integral is one binder, though the kernel has two."""
    found, seen = list[Binder](), set[tuple[Term, frozenset[Term]]]()

    def visit(t: Term, outer: frozenset[Term]) -> None:
        if not t.args or (t, outer) in seen or t.op == "conditioned":
            return
        seen.add((t, outer))
        kind, written = as_written(t) or ("", ())
        # Nobody types the outcome, or the index of Independent(X).
        for f in (f for f in t.args if f.op == "lambda" and f.args[0] is not OUTCOME):
            if t.op != "are_independent" and (t.op != "limit" or kind not in RANGED):
                bound, body, *ends = [x for x in written if isinstance(x, Term)] or f.args
                ends += [x for x in t.args if x.sort in (REAL, INT)]
                varying = outer | {bound, *(v for end in ends for v in end.free)}
                fixed = tuple(v for v in body.free if v not in varying)
                found.append(Binder(t.op, bound, body, tuple(ends), fixed))
        for arg in t.args:
            visit(arg, outer | {t.args[0]} if t.op == "lambda" else outer)

    for t in terms:
        visit(t, frozenset())
    return found


def outside(t: Term, name: str) -> set[Term]:
    """The free variables that stand somewhere beyond the reach of every binder of this name."""
    if t.op == "lambda":
        return set() if t.args[0].value == name else outside(t.args[1], name) - {t.args[0]}
    return {v for arg in t.args for v in outside(arg, name)} if t.args else {*t.free}


def does_not_vary(v: Term, binder: Binder, advice: str) -> InputError:
    name, over = v.value, binder.bound.value
    return InputError(
        f"{name} does not vary with {over}: it is one variable, the same for every {over}. {advice}"
    )


def refuse_false_constants(statement: Statement) -> None:
    """Each of these has a meaning, and it is hardly ever the one that was meant."""
    every = binders(*statement.given, statement.claim)
    premises, conclusions = premises_and_conclusions(statement.claim)
    supposed, claim = all_of(*statement.given, *premises), all_of(*conclusions)
    relations = [p for p in parts(supposed) if p.op in COMPARISONS]
    definitions = [*filter(_defines, conjuncts(supposed))]
    idle_uses = Counter((v, b.bound) for b in {*every} if b.is_idle for v in b.fixed)
    for binder in every:
        over, tied = binder.bound, _tied(binder, relations, claim)
        for v in binder.fixed:
            if binder.op == "expect":
                is_doubtful = binder.is_idle or v.sort == POINT
                if is_doubtful and v not in outside(claim, over.value):
                    advice = f"The mean is over {over}: write {v} in terms of it, or use the Draw"
                    advice += f" of {v}. If it is fixed, put the claim under forall({v}, …)"
                    raise does_not_vary(v, binder, advice)
            elif v.sort not in (REAL, INT):
                for link in (p for p in definitions if _ties(p, v, binder, tied)):
                    raise does_not_vary(v, binder, _if_tied(binder, link))
            elif v.value in tied:
                raise does_not_vary(v, binder, _if_tied(binder, tied[v.value]))
            elif binder.is_idle and binder.op in _CALCULUS:
                advice = f"Write it as a formula in {over}, or take it outside if it is a constant"
                raise does_not_vary(v, binder, advice)
            elif binder.is_idle and binder.ends:
                # One sum of a constant, such as Σ η·G², is common, and says the same of a sequence.
                is_compared = idle_uses[v, over] > 1 and v not in outside(claim, over.value)
                if is_compared or binder.op == "forall":
                    advice = f"Write {v.value}[{over}] for a term of a sequence, or take it outside"
                    raise does_not_vary(v, binder, f"{advice} if it is a constant")


def _tied(binder: Binder, relations: Sequence[Term], claim: Term) -> dict[str, Term]:
    """The names that hypotheses link to the bound one, each with its link.

    Where that name is free too, as in a derivative, an inequality says only where the point lies.
    """
    over, ends = binder.bound.value, {v.value for end in binder.ends for v in end.free}
    has_point = binder.op == "slope" or any(v.value == over for v in claim.free)
    links = [p for p in relations if p.op == "eq" or not has_point]
    reached, tied = [over], dict[str, Term]()
    for name in reached:
        for link in links:
            names = [v.value for v in link.free if v.sort in (REAL, INT)]
            if name in names:
                new = [other for other in names if other not in (*reached, *ends)]
                reached += new
                tied |= dict.fromkeys(new, link)
    return tied


def _defines(p: Term) -> bool:
    """Whether it is an equation or a law, perhaps for each index or outcome."""
    if p.op in ("forall", "lambda", "implies"):
        return _defines(p.args[-1])
    return p.op in ("eq", *NAMED_LAWS)


def _ties(definition: Term, v: Term, binder: Binder, tied: Iterable[str]) -> bool:
    """Whether it links a sequence, a function or a random variable to the bound name."""
    over = binder.bound
    if v not in definition.free or not kind_of(v.sort):
        return False
    if any(t.op == "apply" and {v, over} <= {*t.free} for t in subterms(binder.body)):
        return False  # as f(x) does, it varies through its argument
    is_own = any(inner.bound.value == over.value for inner in binders(definition))
    return not is_own and not {over.value, *tied}.isdisjoint(x.value for x in definition.free)


def _if_tied(binder: Binder, link: Term) -> str:
    over = binder.bound.value
    varying = f"Yet {as_text(link)} ties them: write it as a formula in {over}"
    if binder.op == "slope":
        return f"{varying}. If it is a constant, give the point as Subs(diff(…), {over}, value)"
    return f"{varying}. If it is a constant, rename the {over} of the hypothesis"


def indices_in(t: Term) -> set[str]:
    """The names of the integers that it binds."""
    return {binder.bound.value for binder in binders(t) if binder.bound.sort == INT}


def refuse_loose_indices(claim: Term, hypotheses: Mapping[Term, str]) -> None:
    """The hypothesis a[i] >= 0 is about one i, which is not the i of a sum in the claim."""
    only_bound = indices_in(claim) - {v.value for v in claim.free}
    for hypothesis, typed in hypotheses.items():
        for v in _free_indices(hypothesis):
            if v.value in only_bound:
                raise loose_index(typed, v.value, claim)
    for hypothesis, typed in hypotheses.items():
        over = (b.bound for b in binders(hypothesis) if b.op == "forall" and b.bound.sort == REAL)
        for x in (x for x in over if x not in claim.free):
            for other in (p for p in hypotheses if x in p.free):
                raise InputError(
                    f"{typed} is about every real {x.value}, whatever {hypotheses[other]} says. "
                    f"To restrict it write ForAll(Implies(condition, ...), {x.value}), or else "
                    f"rename one {x.value}"
                )


def _free_indices(t: Term) -> Iterable[Term]:
    entries = (x for x in subterms(t) if x.op == "apply" and _is_indexed(x.args[0]))
    return [v for entry in entries for v in entry.args[1].free if v in t.free]


def _is_indexed(f: Term) -> bool:
    return isinstance(f.sort, tuple) and f.sort[0] == INT and bool(kind_of(f.sort))


def loose_index(hypothesis: str, name: str, claim: Term) -> InputError:
    ends = next(binder.ends for binder in binders(claim) if binder.bound.value == name)
    low, high = [*map(as_text, ends), "oo"][:2] if ends else ("low", "high")
    return InputError(
        f"{hypothesis} is about one {name}, which is not the {name} that the claim runs over. "
        f"For each of those write ForAll({hypothesis}, ({name}, {low}, {high})), "
        f"or rename {name} if one term is meant"
    )


def narrow_hypothesis(claim: Term, hypotheses: Mapping[Term, str]) -> str | None:
    """A warning for a witness that may exist only because a hypothesis is about a single value."""
    bound = {binder.bound.value for binder in binders(claim)} - {v.value for v in claim.free}
    for hypothesis, typed in hypotheses.items():
        for v in hypothesis.free:
            if v.value in bound:
                return f"{typed} says nothing of the {v.value} that the claim runs over"
            if v in _free_indices(hypothesis):
                return f"{typed} is about one {v.value}, and ForAll would say it of each"
    return None
