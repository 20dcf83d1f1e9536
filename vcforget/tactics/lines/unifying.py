"""Matching a pattern whose holes may be functions, such as F in Σ F(i)."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from vcforget.kernel.algebra import divisors_of_identity
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.sorts import INT, fits
from vcforget.kernel.terms import Term, fresh, substitute, subterms
from vcforget.syntax.matching import atoms, match, same
from vcforget.tactics.tagged.matching import Values, function_of, spine

MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}


def unify(pattern: Term, t: Term, holes: Collection[Term], known: Values) -> Values | None:
    """`known`, with values for more holes. No hole may be free in `t`.

    A part such as F(n + 1) determines nothing and is passed over, so the caller must compare the
    filled pattern with `t`.
    """
    matcher = _Matcher(holes, dict(known))
    try:
        return matcher.found if matcher.visit(pattern, t, ()) else None
    except MalformedError:
        return None


def from_hypotheses(
    needs: Iterable[Term], known: Iterable[Term], holes: Collection[Term]
) -> dict[Term, Term]:
    """Values for the holes that a lemma's hypotheses compare with some term, as in X(z) ≤ high.

    Each is what a `known` claim compares with the same term.
    """
    told, found = [each for claim in known for each in _comparisons(claim)], dict[Term, Term]()
    for relation, side, unknown, over in (each for need in needs for each in _comparisons(need)):
        if any(v in holes for v in side.free) or not atoms(side) or spine(unknown)[0] not in holes:
            continue
        for said, pattern, other, general in told:
            if said == relation and (values := match(pattern, side, general)) is not None:
                matcher = _Matcher(holes, found)
                matcher.visit(unknown, substitute(other, values), over)
                found = matcher.found
    return found


def _comparisons(
    claim: Term, over: tuple[Term, ...] = ()
) -> Iterator[tuple[str, Term, Term, tuple[Term, ...]]]:
    """Each that the claim concludes, read from either side, with the variables of its ∀."""
    if claim.op == "forall":
        yield from _comparisons(claim.args[0].args[1], (*over, claim.args[0].args[0]))
    elif claim.op in ("and", "implies"):
        for part in claim.args[claim.op == "implies" :]:
            yield from _comparisons(part, over)
    elif claim.op in MIRRORED:
        yield claim.op, claim.args[0], claim.args[1], over
        yield MIRRORED[claim.op], claim.args[1], claim.args[0], over


def alike(a: Term, b: Term) -> bool:
    """The same, but for how whole numbers are written, as n − 1 + 1 is n."""
    if same(a, b):
        return True
    if a.sort == b.sort == INT and {*a.free} == {*b.free} and {a.op, b.op} & {"add", "sub"}:
        with suppress(RefusedError):
            return not divisors_of_identity(a, b)
    return (
        a.op == b.op != "lambda"
        and len(a.args) == len(b.args) > 0
        and all(map(alike, a.args, b.args))
    )


class _Matcher:
    def __init__(self, holes: Collection[Term], found: dict[Term, Term]) -> None:
        self.holes, self.found = holes, found

    def visit(self, p: Term, t: Term, bound: tuple[Term, ...]) -> bool:
        if not any(v in self.holes for v in p.free):
            return alike(p, t)
        if any(v in self.found for v in p.free):
            return self.visit(substitute(p, self.found), t, bound)
        head, arguments = spine(p)
        if head in self.holes:
            return self._applied(p, head, arguments, t, bound)
        if p.op != t.op or len(p.args) != len(t.args):
            return False
        if p.op == "lambda":
            x = fresh(t.args[0], p, t, *bound)
            return p.args[0].sort == x.sort and self.visit(p(x), t(x), (*bound, x))
        return all(self.visit(a, b, bound) for a, b in zip(p.args, t.args, strict=True))

    def _assign(self, hole: Term, value: Term, bound: tuple[Term, ...]) -> bool:
        if not fits(value.sort, hole.sort) or any(v in bound for v in value.free):
            return False
        self.found[hole] = value
        return True

    def _applied(
        self, p: Term, head: Term, arguments: list[Term], t: Term, bound: tuple[Term, ...]
    ) -> bool:
        if all(x in bound for x in arguments):
            return self._assign(head, function_of(arguments, t), bound)
        is_settled = not any(v in self.holes for x in arguments for v in x.free)
        is_told = is_settled and all(any(v in bound for v in x.free) for x in arguments)
        if is_told and self._assign(head, function_of(arguments, t), bound):  # as in X(i, ω(i))
            return True
        before = dict(self.found)
        if t.op == "apply" and all(map(self.visit, p.args, t.args, (bound, bound))):
            return True
        self.found = before
        if len(arguments) == 1 and arguments[0].op == "apply":  # as in X(ω(n))
            for part in dict.fromkeys(subterms(t)):
                is_it = part.sort == arguments[0].sort and self.visit(arguments[0], part, bound)
                if is_it and self._assign(head, function_of([part], t), bound):
                    return True
                self.found = dict(before)
        return True
