"""Matching a pattern whose holes may be functions, such as F in Σ F(i)."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from vcforget.kernel.algebra import divisors_of_identity
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import function
from vcforget.kernel.sorts import INT, fits
from vcforget.kernel.terms import Term, fresh, substitute, subterms
from vcforget.syntax.matching import replace, same

Values = Mapping[Term, Term]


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


def _spine(t: Term) -> tuple[Term, list[Term]]:
    arguments: list[Term] = []
    while t.op == "apply":
        t, argument = t.args
        arguments.insert(0, argument)
    return t, arguments


def _abstracted(over: Term, body: Term) -> Term:
    passes_on = body.op == "apply" and body.args[1] is over and over not in body.args[0].free
    return body.args[0] if passes_on else function(over, body)


class _Matcher:
    def __init__(self, holes: Collection[Term], found: dict[Term, Term]) -> None:
        self.holes, self.found = holes, found

    def visit(self, p: Term, t: Term, bound: tuple[Term, ...]) -> bool:
        if not any(v in self.holes for v in p.free):
            return alike(p, t)
        if any(v in self.found for v in p.free):
            return self.visit(substitute(p, self.found), t, bound)
        head, arguments = _spine(p)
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
            for x in reversed(arguments):
                t = _abstracted(x, t)
            return self._assign(head, t, bound)
        before = dict(self.found)
        if t.op == "apply" and all(map(self.visit, p.args, t.args, (bound, bound))):
            return True
        self.found = before
        if len(arguments) == 1 and arguments[0].op == "apply":  # as in X(ω(n))
            for part in dict.fromkeys(subterms(t)):
                if part.sort == arguments[0].sort and self.visit(arguments[0], part, bound):
                    x = fresh(Term("variable", value="z", sort=part.sort), t)
                    if self._assign(head, _abstracted(x, replace(t, part, x)), bound):
                        return True
                self.found = dict(before)
        return True
