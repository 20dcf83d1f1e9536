"""Which lemmas of the library bear on a goal. None of them is judged to find out."""

import importlib
from collections.abc import Iterator
from typing import Any

from vcforget.kernel import facts
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.lemmas import Lemma, for_samples, sampled_sorts
from vcforget.syntax.matching import COMPARISONS, atoms, parts
from vcforget.syntax.reading import read
from vcforget.tactics.lines.reasons import Reason, size
from vcforget.tactics.lines.unifying import alike

_MOST = 3
_ANY_SUM = 8  # the size of Σ F(i): a side that small fits too much to be a hint


def matching_lemmas(claim: Any, *, integers: Any = ()) -> dict[str, Lemma]:
    """The few lemmas of `vcforget.library` that look most like the claim, by name and best first.

    A lemma matches if one side of it is a part of the claim. Its hypotheses may still fail.
    """
    return lemmas_like(read(claim, (), integers).statement.claim)


def lemmas_like(goal: Term) -> dict[str, Lemma]:
    library = importlib.import_module("vcforget.library")  # it is written in this language
    lemmas = {name: x for name in library.__all__ if isinstance(x := getattr(library, name), Lemma)}
    scores = {
        name: max(_likenesses(vars(library)[name].statement, goal), default=0) for name in lemmas
    }
    ranked = sorted(lemmas, key=lambda name: -scores[name])[:_MOST]
    return {name: lemmas[name] for name in ranked if scores[name] > _ANY_SUM}


def _is_telling(side: Term) -> bool:
    """f(x), for a function that is still to be found, would fit anything."""
    return side.op != "apply" and bool(atoms(side))


def _likenesses(statement: Statement, goal: Term) -> Iterator[int]:
    """For each instance of a relation in the statement, the size of its sides that the goal has."""
    for relation in (p for p in conjuncts(statement.claim) if p.op in COMPARISONS):
        for fact in for_samples(facts.assume("", (), relation), *sampled_sorts([goal])):
            for instance in Reason(fact, "", frozenset(fact.claim.free)).instances(goal, ()):
                yield sum(
                    size(stated)
                    for stated, side in zip(relation.args, instance.fact.claim.args, strict=True)
                    if _is_telling(stated) and any(alike(side, part) for part in parts(goal))
                )
