"""The instances of hypotheses over a range that speak of the terms in a problem."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, shape, substitute
from vcforget.syntax.matching import atoms
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.search import ranges
from vcforget.tactics.sequences.indices import FOLDS, distance, is_opaque, outline, ranged, solved

_MOST_UNROLLED = 12  # the highest constant index from which a recursion is followed back


def _family(atom: Term) -> object:
    """What a term of a sequence or a partial sum is, apart from its last argument."""
    return (atom.op, *map(shape, atom.args[:-1]))


def _indexed(claim: Term) -> list[Term]:
    return [atom for atom in atoms(claim) if atom.op in ("apply", *FOLDS)]


@lru_cache(maxsize=2**10)
def _patterns(claim: Term) -> list[Term]:
    """The indexed parts of a claim, also under its quantifiers."""
    inner = [atom.args[0].args[1] for atom in atoms(claim) if atom.op == "forall"]
    return [*_indexed(claim), *(pattern for body in inner for pattern in _patterns(body))]


def _values(i: Term, claim: Term, targets: Sequence[Term], unrolling: bool) -> Iterator[Term]:
    """A recursion is used only between terms that are there already, unless it is `unrolling`."""
    patterns = [p for p in _patterns(claim) if i in p.args[-1].free]
    for pattern in patterns:
        family = _family(pattern)
        kin = [p.args[-1] for p in patterns if _family(p) == family]
        steps = [step for other in kin if (step := distance(other, pattern.args[-1]))]
        present = [t.args[-1] for t in targets if _family(t) == family]
        for index in present:
            is_closed = all(any(distance(t, index) == step for t in present) for step in steps)
            is_early = index.op == "number" and index.value <= _MOST_UNROLLED
            if is_closed or (max(steps) < 0 and (unrolling or is_early)):
                value = solved(pattern.args[-1], i, index)
                yield from [] if value is None else [value]


def instances(context: Context, claims: Sequence[Term], *, unrolling: bool = False) -> list[Fact]:
    """Each is within its range, and has no quantifier left."""
    targets = [
        *dict.fromkeys(outline(t) if t.op == "apply" else t for p in claims for t in _indexed(p))
    ]

    def opened(claim: Term, *steps: Fact) -> Iterator[Fact]:
        i, body = claim.args[0].args
        for each in conjuncts(_unguarded(body)):
            for value in dict.fromkeys(_values(i, each, targets, unrolling)):
                if (instance := _instance(context, claim, value, steps)) is not None:
                    part = substitute(each, {i: value})
                    if part.op == "forall":
                        yield from opened(part, instance)
                    else:
                        yield _part(context, instance, part)

    return [fact for p in context.given if p.op == "forall" for fact in opened(p)]


def _unguarded(claim: Term) -> Term:
    """Without the conditions on its index."""
    is_guarded = claim.op == "implies" and not is_opaque(claim.args[0])
    return _unguarded(claim.args[1]) if is_guarded else claim


def _instance(context: Context, claim: Term, value: Term, steps: Sequence[Fact]) -> Fact | None:
    if (key := ("instance", claim, value)) not in context.memo:
        context.memo[key], fact = None, facts.specialise(claim.args[0], value)
        with suppress(StuckError):
            context.memo[key] = context.conclude(_unguarded(fact.claim), fact, *steps)
    found: Fact | None = context.memo[key]
    return found


def _part(context: Context, fact: Fact, part: Term) -> Fact:
    if (key := ("part", part)) not in context.memo:
        context.memo[key] = fact if part is fact.claim else context.conclude(part, fact)
    found: Fact = context.memo[key]
    return found


def implied_signs(context: Context) -> Iterator[Fact]:
    """Of the constants in hypotheses over a range, as |g(i)| ≤ G says that G ≥ 0."""
    for hypothesis in context.given:
        parsed = ranged(hypothesis)
        if parsed and (first := _instance(context, hypothesis, parsed[1], ())) is not None:
            for v in (v for v in hypothesis.free if v.sort == REAL):
                if not ranges.follows(context, v >= 0):
                    with suppress(StuckError):
                        sign = context.conclude(v >= 0, first)
                        with suppress(StuckError):
                            sign = context.conclude(v > 0, first)
                        yield sign
